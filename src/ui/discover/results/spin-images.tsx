import type { ReactElement } from "react";
import type { TypicalImage } from "../../../core/discovery/types.ts";
import type { Discovered } from "../../../state/discover/discoveries.ts";
import { distinctColor } from "../../shared/palette.ts";
import { ClassHeading } from "./class-heading.tsx";

/** The angle of a node that is fainter than this rests on too few points. */
const LEAST_DENSITY = 0.12;
const STROKE_REACH = 0.36;

/** The words that are most typical of each class. */
export function SpinImages({ result }: { readonly result: Discovered }): ReactElement {
  const { images, classes } = result;
  return (
    <div className="results-body">
      <div className="class-columns">
        {[...classes.names.entries()].map(([topic, name]) => (
          <div key={topic} className="class-card">
            <ClassHeading topic={topic} name={name} />
            <div className="spin-images">
              {[...images.entries()]
                .filter(([, image]) => image.topic === topic)
                .map(([index, image]) => (
                  <SpinImage key={index} image={image} name={name} />
                ))}
            </div>
          </div>
        ))}
      </div>
      <div className="sheet-side muted">
        <p>The surroundings of a point that are most typical of each class.</p>
        <p>
          The axis is the left edge. Strong colour means many points
          {images.some(({ angles }) => angles) && ", and a stroke is their normals' slant"}.
        </p>
      </div>
    </div>
  );
}

/** Distance from the axis runs to the right, and height along it upwards. */
function SpinImage({ image, name }: { readonly image: TypicalImage; readonly name: string }): ReactElement {
  const { rows, columns, density, angles, title, topic } = image;
  const nodes = density.map((value, node) => ({
    node,
    value,
    x: Math.floor(node / columns),
    y: columns - 1 - (node % columns),
  }));
  const strokes = nodes.map(({ node, value, x, y }) => {
    if (!angles || value < LEAST_DENSITY) return "";
    const [across, upward] = [Math.sin, Math.cos].map((part) => STROKE_REACH * part((angles[node] * Math.PI) / 2));
    return `M${x + 0.5 - across} ${y + 0.5 + upward}l${2 * across} ${-2 * upward}`;
  });
  return (
    <svg role="img" aria-label={`${name}: ${title}`} viewBox={`0 0 ${rows} ${columns}`}>
      <title>{title}</title>
      <rect className="ground" width={rows} height={columns} />
      {nodes.map(({ node, value, x, y }) => (
        <rect key={node} x={x} y={y} width={1} height={1} fill={distinctColor(topic)} opacity={Math.sqrt(value)} />
      ))}
      <path d={`M0 0V${columns}${strokes.join("")}`} />
    </svg>
  );
}
