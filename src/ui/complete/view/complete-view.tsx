import type { ReactElement } from "react";
import { classifiedOf, scannedOf } from "../../../state/complete/chosen.ts";
import { useDisplay } from "../../../state/complete/display.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { formatScore } from "../../shared/format.ts";
import { CloudGallery } from "../../viewport/cloud-gallery.tsx";
import { similarClouds } from "../similar.ts";
import { useCompletion } from "../use-completion.ts";
import { CELL_COLORS } from "../wording.ts";
import { ScanView } from "./scan-view.tsx";
import { ShapeGallery } from "./shape-gallery.tsx";
import { useUprightLook } from "./up.ts";

const MOST_SIMILAR = 7;

export function CompleteView(): ReactElement {
  const workspace = useWorkspace();
  const { screen, sample } = useDisplay();
  const { mode, samples } = workspace.completions;
  const scanned = scannedOf(workspace);
  const completion = useCompletion(scanned);
  const scan = mode === "sample" ? undefined : scanned?.views[0];
  const look = useUprightLook(scan?.cloud, mode === "complete" ? completion?.up : undefined);

  if (mode === "sample" && samples) {
    return (
      <ShapeGallery
        shapes={samples.shapes}
        grid={samples.shapes[0]}
        captionOf={(index) => `${index + 1}${index === sample ? "  chosen" : ""}`}
        onChoose={(index) => useDisplay.setState({ sample: index })}
      />
    );
  }
  if (!scanned || !scan) {
    const hint = mode === "sample" ? "Choose a class and press Sample." : "Drop a cloud here.";
    return <CloudGallery look={look} items={[]} hint={hint} />;
  }
  if (mode === "classify") {
    const similar = similarClouds(workspace, classifiedOf(workspace), MOST_SIMILAR).map(({ entry, similarity }) => ({
      entry,
      caption: `${formatScore(similarity)}  ${entry.cloud.name}`,
    }));
    const query = { entry: scan, caption: scan.cloud.name, color: scan.color ?? CELL_COLORS.observed };
    return <CloudGallery look={look} items={[query, ...similar]} />;
  }
  if (screen === "alternatives" && completion && completion.alternatives.length > 0) {
    return (
      <ShapeGallery
        shapes={completion.alternatives}
        grid={completion}
        captionOf={(index) => `${index + 1}  ${completion.alternatives[index].className}`}
        sensor={completion.viewpoints[0].position}
        onChoose={(index) => useDisplay.setState({ alternative: index, screen: "shape" })}
      />
    );
  }
  return <ScanView look={look} scanned={scanned} completion={completion} />;
}
