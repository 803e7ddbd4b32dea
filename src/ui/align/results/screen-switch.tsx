import type { ReactElement } from "react";
import { showScreen, useDisplay } from "../../../state/align/display.ts";
import type { Pair } from "../../../state/align/pair.ts";
import { Segments } from "../../shared/segments.tsx";

const TITLES = { result: "Result", compare: "Comparison" };

/** Goes between the result and the comparison, once there is one. */
export function ScreenSwitch({ pair }: { readonly pair: Pair }): ReactElement | null {
  const chosen = useDisplay(({ screen }) => (screen.name === "compare" ? "compare" : "result"));
  if (!pair.comparison) return null;
  return <Segments label="Show" titles={TITLES} chosen={chosen} onChoose={(name) => showScreen({ name })} />;
}
