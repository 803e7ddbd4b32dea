import { type ReactElement, useMemo } from "react";
import { AXES } from "../../../core/cloud/cloud.ts";
import { compose, IDENTITY } from "../../../core/cloud/rigid.ts";
import { SIDES } from "../../../state/align/alignments.ts";
import { type Display, showScreen, useDisplay } from "../../../state/align/display.ts";
import { isSamePair, type Pair } from "../../../state/align/pair.ts";
import { registerOptions } from "../../../state/align/register.ts";
import { useOptions } from "../../../state/options.ts";
import { selectPoint } from "../../../state/selection.ts";
import type { Content, Handles, Legend } from "../../../viewer/content.ts";
import { usePointMarker } from "../../viewport/point-marker.ts";
import { Viewport } from "../../viewport/viewport.tsx";
import { poseAt } from "../path.ts";
import { sideColor } from "../scan-colors.ts";
import { SIDE_TITLES, VERDICTS } from "../wording.ts";
import { besideTarget, isFarApart, usePath, withinSight } from "./placement.ts";
import { NO_ANNOTATIONS, useHeatMap, useMatchLines, useSlides } from "./use-result-layers.ts";
import { useScans, useShown } from "./use-scans.tsx";

const VEIL_UNDER_LINES = 0.4;

/** The source over the target: at its start, on its way, at its result, or in the user's hand. */
export function PairView({ pair }: { readonly pair: Pair }): ReactElement {
  const { source, target, result } = pair;
  const display = useDisplay();
  const { screen, progress } = display;
  const level = useOptions((options) => registerOptions(options).up);
  const scans = useScans([target, source], [sideColor(target, "target"), sideColor(source, "source")]);
  const { up } = scans.blank;
  const path = usePath(pair);

  const live = isSamePair(display.live, pair) ? display.live?.targetFromSource : undefined;
  const moving = screen.name === "move" ? screen : undefined;
  const rival = display.showsAlternative ? result?.alternative : undefined;
  const otherPose = (live && withinSight(pair, live, up)) ?? moving?.pose ?? rival;
  const showsMatches = !otherPose && display.showsMatches;
  // Matches that agree have no length where the clouds lie together.
  const apart = useMemo(
    () => (showsMatches ? besideTarget({ source, target }, path.resting, up) : IDENTITY),
    [showsMatches, source, target, path.resting, up],
  );
  const resting = useMemo(() => compose(apart, path.resting), [apart, path.resting]);
  const pose = otherPose ?? compose(apart, poseAt(path, progress));

  const heat = useHeatMap(pair, !otherPose && display.showsDistances);
  const matches = useMatchLines(pair, pose, showsMatches);
  const allSlides = useSlides(pair);
  const slides = otherPose || showsMatches || progress < 1 ? NO_ANNOTATIONS : allSlides;
  const [fixed, moved] = scans.layers;
  const drawn = { ...moved, pose, paint: heat?.paint ?? moved.paint };
  // The target's points would hide half of the heat map.
  const clouds = useShown(heat && !showsMatches ? [drawn] : [fixed, drawn]);
  const marker = usePointMarker(clouds);

  const handles: Handles | undefined = moving && {
    ...moving,
    axes: moving.kind === "turn" && level ? [level] : AXES,
    pivot: path.center,
    onDrag: (dragged) => showScreen({ ...moving, pose: dragged }),
  };
  const key: Legend = {
    title: describePose(pair, display, live !== undefined),
    swatches: SIDES.filter(() => scans.isPlain && !heat).map((side) => ({
      color: sideColor(pair[side], side),
      text: `${SIDE_TITLES[side]}: ${pair[side].cloud.name}`,
    })),
  };
  const content: Content = {
    ...scans.blank,
    clouds,
    framed: [fixed, { ...moved, pose: resting }],
    overlays: [...matches.overlays, ...slides.overlays, ...marker],
    labels: slides.labels,
    legends: [key, ...(heat?.legends ?? scans.legends), ...matches.legends],
    veil: moving || showsMatches ? VEIL_UNDER_LINES : 0,
    handles: live ? undefined : handles,
  };
  return (
    <Viewport panes={[{ id: "pair", content, onPick: moving ? undefined : selectPoint }]} guessedUp={scans.guessedUp}>
      {scans.colorBy}
    </Viewport>
  );
}

/** Says which pose is drawn, so that a picture never passes for more than it is. */
function describePose(
  pair: Pair,
  { screen, progress, showsAlternative, showsMatches }: Display,
  isLive: boolean,
): string {
  const { result, start } = pair;
  if (isLive) return "Aligning…";
  if (screen.name === "move") return "Moving by hand";
  if (showsAlternative) return "The other pose";
  if (showsMatches) return "Source drawn apart";
  if (result && progress > 0) return progress < 1 ? "On the way" : VERDICTS[result.verdict].title;
  const when = result?.verdict === "failed" ? "Failed: not aligned" : "Before aligning";
  return isFarApart(pair, result?.steps[0] ?? start ?? IDENTITY) ? `${when} (far apart, drawn nearer)` : when;
}
