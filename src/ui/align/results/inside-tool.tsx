import { X } from "lucide-react";
import type { ReactElement } from "react";
import { distance } from "../../../core/cloud/cloud.ts";
import { transformPoint } from "../../../core/cloud/pose.ts";
import { type InsideScreen, RESULT_SCREEN, showScreen } from "../../../state/align/display.ts";
import { lookInside } from "../../../state/align/inside.ts";
import type { Pair } from "../../../state/align/pair.ts";
import { METHOD_TITLES } from "../../../state/align/register.ts";
import { IconButton } from "../../shared/buttons.tsx";
import { type Figure, FigureList } from "../../shared/figures.tsx";
import { formatLength, formatNumber, formatPercent } from "../../shared/format.ts";
import { Histogram } from "../../shared/histogram.tsx";
import { ResultsHeader } from "../../shared/results-header.tsx";
import { Segments } from "../../shared/segments.tsx";
import { useTheme } from "../../shared/theme.ts";
import { keypointAt, type SoftMatch, softMatchOf } from "../soft-match.ts";
import { describeWeights } from "../wording.ts";

const VARIANTS = { "dcp-v1": METHOD_TITLES["dcp-v1"], "dcp-v2": METHOD_TITLES["dcp-v2"] };
const BARS = 24;

interface Props {
  readonly pair: Pair;
  readonly screen: InsideScreen;
}

export function InsideTool({ pair, screen }: Props): ReactElement {
  const { method, weights, explanation, keypoint } = screen;
  const { voteRamp } = useTheme();
  const count = explanation.source.keypoints.length / 3;
  const match = keypoint === null ? undefined : softMatchOf(explanation, keypoint);
  const likeliest = match?.ranking.slice(0, BARS).map((index) => match.shares[index]) ?? [];
  const tools = (
    <>
      <Segments label="Network" titles={VARIANTS} chosen={method} onChoose={(chosen) => lookInside(pair, chosen)} />
      <IconButton icon={X} label="Close the tool" onPress={() => showScreen(RESULT_SCREEN)} />
    </>
  );
  return (
    <>
      <ResultsHeader tools={tools}>
        Inside {METHOD_TITLES[method]}{" "}
        <span className="muted">
          {describeWeights(weights)}, {count} keypoints a cloud
        </span>
      </ResultsHeader>
      <div className="results-body">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else to take the focus */}
        <div className="findings inside" tabIndex={0}>
          {match ? (
            <>
              <p>The target shows where the network would pair this point, before it knows any pose.</p>
              <FigureList figures={figuresOf({ pair, screen }, match)} />
              <p className="muted">Esc, or a click beside the source, shows both embeddings again.</p>
            </>
          ) : (
            <>
              <p>Points that the network describes alike have like colours, in both clouds.</p>
              <p className="muted">Click a point of the source to see its soft match over the target.</p>
            </>
          )}
        </div>
        <Histogram
          caption={match ? `The ${BARS} likeliest partners` : <span className="muted">No point is chosen</span>}
          label="Shares of the likeliest partners"
          bins={likeliest.map((share) => ({ count: share, color: voteRamp(share / likeliest[0]) }))}
          note="Source keypoint"
          top={String(count)}
          slider={{
            "aria-label": "Source keypoint",
            "aria-valuetext": keypoint === null ? "None" : undefined,
            max: count,
            value: (keypoint ?? -1) + 1,
            onChange: ({ target: { valueAsNumber } }) =>
              showScreen({ ...screen, keypoint: valueAsNumber > 0 ? valueAsNumber - 1 : null }),
          }}
        />
      </div>
    </>
  );
}

function figuresOf({ pair, screen: { explanation, keypoint } }: Props, match: SoftMatch): Figure[] {
  const [best] = match.ranking;
  const figures: Figure[] = [
    ["Best share", formatPercent(match.shares[best]), "Of the likeliest keypoint of the target"],
    ["Candidates", formatNumber(match.candidates, 2), "So many equally likely keypoints would leave the same doubt"],
  ];
  const pose = pair.truth ?? (pair.result?.verdict === "failed" ? undefined : pair.result?.targetFromSource);
  if (!pose || keypoint === null) return figures;
  const place = transformPoint(pose, keypointAt(pair.source.cloud, explanation.source, keypoint));
  const miss = distance(place, keypointAt(pair.target.cloud, explanation.target, best));
  const name = pair.truth ? "true pose" : "result";
  return [
    ...figures,
    [`From the ${name}`, formatLength(miss), `From the best partner to where the ${name} puts the point`],
  ];
}
