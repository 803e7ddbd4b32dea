import { type ReactElement, useMemo } from "react";
import { gatherRows, spreadIndices } from "../../../core/arrays.ts";
import { IDENTITY } from "../../../core/cloud/rigid.ts";
import type { MethodName } from "../../../core/registration/method-names.ts";
import { useActivity } from "../../../state/activity.ts";
import type { ComparedMethod, Side } from "../../../state/align/alignments.ts";
import { useDisplay } from "../../../state/align/display.ts";
import type { Pair } from "../../../state/align/pair.ts";
import { METHOD_TITLES } from "../../../state/align/register.ts";
import type { CloudLayer } from "../../../viewer/content.ts";
import { useTheme } from "../../shared/theme.ts";
import { cloudLayer } from "../../viewport/look.ts";
import type { Pane } from "../../viewport/pane.tsx";
import { Viewport } from "../../viewport/viewport.tsx";
import { sideColor } from "../scan-colors.ts";
import { describeUnfinished, VERDICTS } from "../wording.ts";
import { withinSight } from "./placement.ts";
import { useScanLook, useShown } from "./use-scans.tsx";

/** Of each cloud. Every view holds its own copy, and has fewer pixels than this. */
const MOST_POINTS = 300_000;
/** The views are small, and points of the usual size would blur them. */
const POINT_SCALE = 0.75;
/** More take a third row, which leaves no room for long titles, the axes or the scale bar. */
const MOST_ROOMY_VIEWS = 6;
const SHORT_TITLES: Partial<Record<MethodName, string>> = { fgr: "FGR" };

interface Props {
  readonly pair: Pair;
  readonly rows: readonly ComparedMethod[];
}

/** A view for each method, all seen through one camera. */
export function CompareView({ pair, rows }: Props): ReactElement {
  const { source, target, start = IDENTITY } = pair;
  const { blank, guessedUp } = useScanLook(target);
  const { up } = blank;
  const theme = useTheme();
  const live = useDisplay((display) => display.live);
  const busy = useActivity(({ activity }) => activity !== null);
  const layers = [useThinLayer(pair, "target"), useThinLayer(pair, "source")];
  const shown = useShown(layers);
  const placed = (all: readonly CloudLayer[], pose: CloudLayer["pose"]): CloudLayer[] =>
    all.map((layer) => (layer.id === source.id ? { ...layer, pose } : layer));
  const best = rows.find(({ result }) => result && result.verdict !== "failed")?.result?.targetFromSource ?? start;
  const framed = placed(
    layers,
    useMemo(() => withinSight({ source, target }, best, up), [source, target, best, up]),
  );

  const isCrowded = rows.length > MOST_ROOMY_VIEWS;
  const panes = rows.map(({ method, result }, index): Pane => {
    const running = live?.method === method ? live : undefined;
    const pose = result?.targetFromSource ?? running?.targetFromSource ?? start;
    const verdict = result && VERDICTS[result.verdict];
    const heading = {
      title: (isCrowded && SHORT_TITLES[method]) || METHOD_TITLES[method],
      status: verdict?.title ?? describeUnfinished(running !== undefined, busy),
      color: theme[verdict?.tone ?? "mutedText"],
    };
    const clouds = placed(shown, withinSight(pair, pose, up));
    const pointScale = POINT_SCALE * blank.pointScale;
    return {
      id: method,
      linked: true,
      content: { ...blank, clouds, framed, heading, pointScale, bare: isCrowded || index < rows.length - 1 },
    };
  });
  return <Viewport panes={panes} guessedUp={guessedUp} />;
}

function useThinLayer(pair: Pair, side: Side): CloudLayer {
  const { cloud } = pair[side];
  const positions = useMemo(() => gatherRows(cloud.positions, 3, spreadIndices(cloud.count, MOST_POINTS)), [cloud]);
  const layer = cloudLayer(pair[side], sideColor(pair[side], side));
  return { ...layer, positions, diameter: layer.diameter * Math.sqrt(cloud.positions.length / positions.length) };
}
