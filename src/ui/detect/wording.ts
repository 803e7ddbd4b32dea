import { counted } from "../../core/text.ts";
import type { Evidence } from "../../state/detect/display.ts";
import type { Search } from "../../state/workspace.ts";

export const EVIDENCE_TITLES: Readonly<Record<Evidence, string>> = {
  strength: "Votes",
  signs: "For, against",
  slice: "Slice",
  none: "None",
};

export const TABLE_TITLES = { matrix: "Confusion matrix", curves: "Curves", clouds: "Each cloud's scores" };

export function describeFound({ result: { detections } }: Search): string {
  return detections.length > 0 ? `${counted(detections.length, "object")} found` : "Nothing found";
}
