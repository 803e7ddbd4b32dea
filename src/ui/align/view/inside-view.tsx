import { type ReactElement, useMemo } from "react";
import { transformPoint } from "../../../core/cloud/pose.ts";
import { IDENTITY } from "../../../core/cloud/rigid.ts";
import type { MatchExplanation } from "../../../core/registration/types.ts";
import { SIDES, type Side } from "../../../state/align/alignments.ts";
import { type InsideScreen, showScreen } from "../../../state/align/display.ts";
import type { Pair } from "../../../state/align/pair.ts";
import { type Label, type Legend, type Painter, packHex } from "../../../viewer/content.ts";
import { formatPercent } from "../../shared/format.ts";
import { type Theme, useTheme } from "../../shared/theme.ts";
import { sampleRamp } from "../../viewport/coloring.ts";
import { cloudLayer } from "../../viewport/look.ts";
import type { Pane } from "../../viewport/pane.tsx";
import { Viewport } from "../../viewport/viewport.tsx";
import { keypointAt, paintByKeypoint, paintEmbedding, type SoftMatch, softMatchOf } from "../soft-match.ts";
import { SIDE_TITLES } from "../wording.ts";
import { useScanLook } from "./use-scans.tsx";

const MOST_LABELS = 3;
/** Of the greatest share. Keypoints with less keep the plain colour, and those with a quarter or more get a label. */
const FAINT = 0.02;
const WORTH_A_LABEL = 0.25;

interface Props {
  readonly pair: Pair;
  readonly screen: InsideScreen;
}

/** Both clouds in the colours of their embedding. With a source point chosen, the target shows its soft match. */
export function InsideView({ pair, screen }: Props): ReactElement {
  const { explanation, keypoint } = screen;
  const { blank, guessedUp } = useScanLook(pair.target);
  const theme = useTheme();
  const embedding = useMemo(
    () => ({ source: paintEmbedding(explanation.source), target: paintEmbedding(explanation.target) }),
    [explanation],
  );
  const match = useMemo(() => {
    if (keypoint === null) return undefined;
    const soft = softMatchOf(explanation, keypoint);
    return { ...soft, ...paintMatch(explanation, soft, theme) };
  }, [explanation, keypoint, theme]);

  // At the result's pose, like parts lie in like places of the two views.
  const found = pair.result?.verdict === "failed" ? undefined : pair.result?.targetFromSource;
  const pose = found ?? pair.start ?? IDENTITY;
  const layers = {
    source: { ...cloudLayer(pair.source, embedding.source), pose },
    target: cloudLayer(pair.target, match?.paint ?? embedding.target),
  };
  const labels: Record<Side, Label[]> = {
    source: [],
    target: match ? labelMatch(pair, explanation, match, theme) : [],
  };
  if (keypoint !== null) {
    const position = transformPoint(pose, keypointAt(pair.source.cloud, explanation.source, keypoint));
    labels.source.push({ id: "chosen", text: `Keypoint ${keypoint + 1}`, position, marker: { color: theme.text } });
  }
  const panes = SIDES.map(
    (side): Pane => ({
      id: `inside ${side}`,
      linked: found !== undefined,
      content: {
        ...blank,
        clouds: [layers[side]],
        framed: found && [layers.target, layers.source],
        labels: labels[side],
        legends: side === "target" && match ? [match.legend] : [],
        heading: {
          title: SIDE_TITLES[side],
          status: side === "target" && match ? "Soft match" : "Embedding",
          color: theme.mutedText,
        },
      },
      onPick: (point) =>
        side === "source" &&
        showScreen({ ...screen, keypoint: point && explanation.source.nearestKeypoints[point.index] }),
    }),
  );
  return <Viewport panes={panes} guessedUp={guessedUp} />;
}

function paintMatch(
  { target }: MatchExplanation,
  { shares, ranking }: SoftMatch,
  { voteRamp, cloud }: Theme,
): { paint: Painter; legend: Legend } {
  const top = shares[ranking[0]];
  return {
    paint: paintByKeypoint(target, (keypoint) =>
      packHex(shares[keypoint] > FAINT * top ? voteRamp(shares[keypoint] / top) : cloud),
    ),
    legend: { title: "Share of the match", ramp: sampleRamp(voteRamp), low: "0", high: formatPercent(top) },
  };
}

function labelMatch(pair: Pair, { target }: MatchExplanation, { shares, ranking }: SoftMatch, theme: Theme): Label[] {
  return ranking
    .slice(0, MOST_LABELS)
    .filter((keypoint) => shares[keypoint] >= WORTH_A_LABEL * shares[ranking[0]])
    .map((keypoint, rank) => ({
      id: `match ${rank}`,
      text: formatPercent(shares[keypoint]),
      position: keypointAt(pair.target.cloud, target, keypoint),
      marker: { color: theme.text, hollow: rank > 0 },
    }));
}
