import { useMemo } from "react";
import { useDetectDisplay } from "../../../state/detect/display.ts";
import { type SlicePlane, useSlice } from "../../../state/detect/slice.ts";
import { useSelection } from "../../../state/selection.ts";
import type { Search } from "../../../state/workspace.ts";
import type { Legend } from "../../../viewer/content.ts";
import { formatPercent, formatScore } from "../../shared/format.ts";
import { useTheme } from "../../shared/theme.ts";
import { sampleRamp } from "../../viewport/coloring.ts";
import { sliceLayers } from "./slice-layers.ts";
import { type CloudOverlay, signedVoteDots, voteDots } from "./vote-layers.ts";

interface Drawn {
  readonly overlays: readonly CloudOverlay[];
  readonly legend?: Legend;
}

const NOTHING: Drawn = { overlays: [] };

/** A search's votes or a slice through its score, as the user has chosen. The threshold has no part in either. */
export function useEvidence(
  search: Search | undefined,
  classIndex: number | null,
  plane: SlicePlane | undefined,
): Drawn {
  const evidence = useDetectDisplay((display) => display.evidence);
  const leastStrength = useSelection((selection) => selection.leastStrength);
  const theme = useTheme();
  const sliced = useSlice(search, plane);
  const model = search?.model.model;
  const { votes, overview, keypoints, origin } = search?.result ?? {};
  return useMemo((): Drawn => {
    if (!model || !votes?.count || !overview || !keypoints || !origin || evidence === "none") return NOTHING;
    const { method, voxel } = model.settings;
    if (evidence === "slice") {
      return sliced ? sliceLayers(sliced, { origin, keypoints, overview }, method === "prism", voxel, theme) : NOTHING;
    }
    const className = classIndex === null ? "all classes" : model.classes[classIndex].name;
    if (evidence === "strength") {
      const ramp = sampleRamp(theme.voteRamp);
      return {
        overlays: [voteDots(overview, classIndex, leastStrength, theme.voteRamp)],
        legend: { title: `Vote strength: ${className}`, ramp, low: "0", high: formatScore(overview.top) },
      };
    }
    const { shareAgainst, ...dots } = signedVoteDots(votes, classIndex, theme);
    const onlyFor = shareAgainst === 0 && method !== "prism";
    const swatches = [
      { color: theme.inFavour, text: `For: ${formatPercent(1 - shareAgainst)}` },
      { color: theme.against, text: `Against: ${onlyFor ? "only with PRISM" : formatPercent(shareAgainst)}` },
    ];
    return { overlays: [dots], legend: { title: `Votes: ${className}`, swatches } };
  }, [evidence, model, votes, overview, keypoints, origin, classIndex, leastStrength, sliced, theme]);
}
