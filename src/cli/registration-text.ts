import type { Assessment, Registration, ScanLink, Slide } from "../core/registration/types.ts";
import { formatFigure, formatMatrix, formatPoint, formatSettings, formatShare, formatTable } from "./report.ts";

const NO_FIGURE = "none";

export function describeRegistration(result: Registration): string[] {
  const { verdict, reason, overlap, rmse, tolerance, moved, slides, gap, alternative, method, settings } = result;
  const shares = `${formatShare(overlap.source)} of the source and ${formatShare(overlap.target)} of the target`;
  return [
    `  ${reason}`,
    ...formatTable([
      ["overlap", `${shares}, within ${formatFigure(tolerance)}`],
      ["rmse", formatRmse(rmse)],
      ["moved", `${formatDegrees(moved.degrees)} and ${formatFigure(moved.distance)}`],
      ...slides.map((slide) => ["slides", describeSlide(slide, tolerance)]),
      ...(gap
        ? [
            [
              "gap",
              `best ${formatFigure(gap.best)}, no pose under ${formatFigure(gap.bound)}, tolerance ${formatFigure(gap.tolerance)}`,
            ],
          ]
        : []),
      ["settings", formatSettings({ method, ...settings })],
    ]),
    verdict === "failed" ? "  The best pose found, which is not to be trusted:" : "  Target from source:",
    ...formatMatrix(result.targetFromSource),
    ...(alternative ? ["  Another pose that fits about as well:", ...formatMatrix(alternative)] : []),
  ];
}

function describeSlide({ kind, axis, through }: Slide, tolerance: number): string {
  const direction = formatPoint(axis, 1);
  return kind === "shift"
    ? `along ${direction}`
    : `about ${direction} through ${formatPoint(through, 100 * tolerance)}`;
}

/** A table of a merge's links. `files` names its scans. */
export function describeLinks(links: readonly ScanLink[], files: readonly string[]): string[] {
  if (links.length === 0) return ["Links: none"];
  const rows = links.map(({ source, target, verdict, overlap, rmse, residual, used }) => [
    files[source],
    files[target],
    verdict,
    `${formatShare(overlap.source)}, ${formatShare(overlap.target)}`,
    formatRmse(rmse),
    residual ? `${formatDegrees(residual.degrees)}, ${formatFigure(residual.distance)}` : NO_FIGURE,
    used ? "yes" : "no",
  ]);
  return ["Links:", ...formatTable([["source", "target", "verdict", "overlap", "rmse", "residual", "used"], ...rows])];
}

function formatRmse(rmse: Assessment["rmse"]): string {
  return rmse === null ? NO_FIGURE : formatFigure(rmse);
}

function formatDegrees(degrees: number): string {
  return `${degrees.toFixed(2)}°`;
}
