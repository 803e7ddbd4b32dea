import { CircleCheck, CircleX, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import type { Verdict } from "../../../core/registration/types.ts";
import { VERDICTS } from "../wording.ts";

const ICONS = { aligned: CircleCheck, uncertain: TriangleAlert, failed: CircleX };

/** `reason` is its tooltip. */
export function VerdictBadge({
  verdict,
  reason,
}: {
  readonly verdict: Verdict;
  readonly reason?: string;
}): ReactElement {
  const { title, tone } = VERDICTS[verdict];
  const Icon = ICONS[verdict];
  return (
    <span className="verdict" title={reason} style={{ color: `var(--${tone})`, background: `var(--${tone}-wash)` }}>
      <Icon />
      {title}
    </span>
  );
}
