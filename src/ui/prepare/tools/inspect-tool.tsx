import { type ReactElement, useEffect } from "react";
import type { Inspection } from "../../../core/features/inspect.ts";
import { counted } from "../../../core/text.ts";
import { setOption, useOptions } from "../../../state/options.ts";
import { useDrafts } from "../../../state/prepare/drafts.ts";
import { requestInspection } from "../../../state/prepare/inspect.ts";
import { useSelection } from "../../../state/selection.ts";
import { Bars } from "../../shared/bars.tsx";
import { Button } from "../../shared/buttons.tsx";
import { formatNumber } from "../../shared/format.ts";
import { Notice, Swatch } from "../../shared/marks.tsx";
import { OptionsForm } from "../../shared/options-form.tsx";
import { RADIUS_COLORS } from "../view/inspection-layers.ts";
import { ORIENT_TITLES, type ToolProps, useAutomaticRadii } from "./parts.tsx";

/** Long enough for the next digit of a radius that is being typed. */
const TYPING_PAUSE_MS = 300;
/** The three angles between pairs of normals that FPFH counts, in the order of its bins. */
const ANGLES = ["θ", "α", "φ"];

/** Of the selected point. A text says why there is none. */
export function useInspection(): Inspection | string | undefined {
  const point = useSelection((selection) => selection.point);
  return useDrafts(({ inspection }) => (inspection?.point === point ? inspection.result : undefined));
}

export function InspectTool({ chosen }: ToolProps): ReactElement {
  const point = useSelection((selection) => selection.point);
  const options = useOptions(({ inspect }) => inspect);
  const inspection = useInspection();
  const radii = useAutomaticRadii(point?.cloudId ?? (chosen.length === 1 ? chosen[0].id : undefined));
  // biome-ignore lint/correctness/useExhaustiveDependencies: other options need another inspection
  useEffect(() => {
    if (!point) return;
    const isRetyped = useDrafts.getState().inspection?.point === point;
    const timer = setTimeout(() => requestInspection(point), isRetyped ? TYPING_PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [point, options]);

  const result = typeof inspection === "object" ? inspection : undefined;
  return (
    <>
      {!point && (
        <p className="muted">
          Click a point to see its normal, its neighbours and its descriptor. Double-click it and scroll to come closer.
        </p>
      )}
      {typeof inspection === "string" && <Notice>{inspection}</Notice>}
      {result && <Findings {...result} />}
      <OptionsForm
        job="inspect"
        title="Radii and direction"
        used={result?.settings ?? radii}
        choiceTitles={ORIENT_TITLES}
      />
    </>
  );
}

function Findings(inspection: Inspection): ReactElement {
  const { normal, curvature, fpfh, suggestedRadius, settings } = inspection;
  const lacking = normal ? "feature" : "normal";
  return (
    <>
      <dl>
        {(["normal", "feature"] as const).map((kind) => (
          <div key={kind}>
            <dt className="class-name">
              <Swatch color={RADIUS_COLORS[kind]} />
              {kind === "normal" ? "Normal" : "Feature"} radius
            </dt>
            <dd>
              {formatNumber(settings[`${kind}Radius`])}
              <br />
              <span className="muted">{counted(inspection[`${kind}Neighbours`].length, "neighbour")}</span>
            </dd>
          </div>
        ))}
        {normal && curvature !== null && (
          <>
            <div>
              <dt>Normal</dt>
              <dd>{normal.map((component) => component.toFixed(3)).join(", ")}</dd>
            </div>
            <div>
              <dt>Curvature</dt>
              <dd>{formatNumber(curvature, 3)}</dd>
            </div>
          </>
        )}
      </dl>
      {fpfh && <Descriptor fpfh={fpfh} />}
      {fpfh && settings.orient === "nearby" && (
        <p className="muted">
          The normal's side was judged nearby.{" "}
          <button type="button" className="link" onClick={() => setOption("inspect", "orient", "auto")}>
            Use the whole cloud
          </button>
        </p>
      )}
      {suggestedRadius !== null && (
        <>
          <Notice>
            {normal
              ? "No neighbour within the feature radius has a normal, so this point has no descriptor."
              : "A normal needs two neighbours within the normal radius, so this point has none, and no descriptor."}
          </Notice>
          <Button primary onPress={() => widen(lacking, suggestedRadius, settings.featureRadius)}>
            Use a {lacking} radius of {suggestedRadius}
          </Button>
        </>
      )}
    </>
  );
}

/** A feature radius below the new normal radius would be the next to fall short. */
function widen(kind: "normal" | "feature", radius: number, featureRadius: number): void {
  if (kind === "normal" && featureRadius < radius) setOption("inspect", "featureRadius", undefined);
  setOption("inspect", `${kind}Radius`, radius);
}

function Descriptor({ fpfh }: { readonly fpfh: Float32Array }): ReactElement {
  const tallest = Math.max(...fpfh);
  const binsPerAngle = fpfh.length / ANGLES.length;
  const colorOf = (angle: number): string => (angle === 1 ? "var(--mutedText)" : "var(--accent-text)");
  const bars = Array.from(fpfh, (value, bin) => ({
    height: value / tallest,
    color: colorOf(Math.floor(bin / binsPerAngle)),
  }));
  return (
    <figure className="descriptor">
      <figcaption>
        <strong>Descriptor</strong> <span className="muted">FPFH, up to {formatNumber(tallest, 3)}%</span>
      </figcaption>
      <Bars label={`FPFH: ${Array.from(fpfh, (value) => value.toFixed(1)).join(", ")}`} bars={bars} />
      <p>
        {ANGLES.map((name, angle) => (
          <span key={name} style={{ color: colorOf(angle) }}>
            {name}
          </span>
        ))}
      </p>
    </figure>
  );
}
