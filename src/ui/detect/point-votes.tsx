import type { ReactElement } from "react";
import { DESCRIPTOR_PARTS } from "../../core/detection/descriptor.ts";
import { counted } from "../../core/text.ts";
import { useActivity } from "../../state/activity.ts";
import type { PointId } from "../../state/selection.ts";
import { type Search, useWorkspace } from "../../state/workspace.ts";
import { Bars } from "../shared/bars.tsx";
import { Swatch } from "../shared/marks.tsx";
import { classColors } from "../shared/palette.ts";
import { votesOfKeypoint } from "./view/vote-layers.ts";

/** A point's descriptor, and what it votes for. */
export function PointVotes({ cloudId, index }: PointId): ReactElement {
  const { searches, modelId } = useWorkspace();
  const busy = useActivity(({ activity }) => activity !== null);
  const search = searches[cloudId];
  if (search) return <KeypointDetails search={search} keypoint={search.result.keypoints.keypointOfPoint[index]} />;
  const unsearched = busy ? "Describing the cloud…" : "This cloud has not been searched, so it has no descriptors.";
  return (
    <p className="muted">{modelId === null ? "Train a model to see its descriptor and where it votes." : unsearched}</p>
  );
}

function partColor(part: number): string {
  return part % 2 === 0 ? "var(--accent-text)" : "var(--mutedText)";
}

function KeypointDetails({ search, keypoint }: { readonly search: Search; readonly keypoint: number }): ReactElement {
  const classColor = classColors(useWorkspace());
  const { keypoints, votes } = search.result;
  const word = keypoints.words[keypoint];
  if (word < 0) return <p className="muted">It has too few neighbours to be described, so it casts no votes.</p>;

  const width = keypoints.descriptors.length / keypoints.count;
  const descriptor = keypoints.descriptors.subarray(keypoint * width, (keypoint + 1) * width);
  const tallest = Math.max(1, ...descriptor);
  const { settings } = search.model.model;
  const parts = DESCRIPTOR_PARTS.filter(({ name }) =>
    settings.method === "pcl" ? name === "FPFH" : name !== "Up" || settings.up,
  );
  const partOfBin = parts.flatMap(({ length }, part) => new Array<number>(length).fill(part));
  const bars = partOfBin.map((part, bin) => ({ height: descriptor[bin] / tallest, color: partColor(part) }));
  const own = votesOfKeypoint(votes, keypoint);
  const inFavour = own.filter((vote) => votes.weights[vote] >= 0);
  const against = own.length - inFavour.length;
  const byClass = search.model.model.classes
    .map(({ name }, classIndex) => ({
      name,
      count: inFavour.filter((vote) => votes.classes[vote] === classIndex).length,
    }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
  return (
    <>
      <h3>
        Descriptor <span className="muted">visual word {word}</span>
      </h3>
      <Bars label="Descriptor" bars={bars} />
      <p className="descriptor-parts">
        {parts.map(({ name, length }, part) => (
          <span key={name} style={{ color: partColor(part), flex: `${length} 0 0` }}>
            {name}
          </span>
        ))}
      </p>
      <h3>
        {counted(own.length, "vote")} {own.length > 0 && <span className="muted">drawn as lines</span>}
      </h3>
      {against > 0 && (
        <p className="class-name">
          <Swatch color="var(--against)" /> {against} against
        </p>
      )}
      <ul className="point-votes">
        {byClass.map(({ name, count }) => (
          <li key={name} className="class-name">
            <Swatch color={classColor(name)} />
            <span className="clipped">{name}</span> <span className="muted">{count}</span>
          </li>
        ))}
      </ul>
    </>
  );
}
