import { Crosshair, FolderOpen } from "lucide-react";
import { type ReactElement, useEffect, useMemo, useState } from "react";
import { FileTrigger } from "react-aria-components";
import { AXES, distance } from "../../../core/cloud/cloud.ts";
import { IDENTITY } from "../../../core/cloud/rigid.ts";
import { formatPose, readPose } from "../../../core/formats/pose-file.ts";
import { showFailure } from "../../../state/messages.ts";
import { useDrafts } from "../../../state/prepare/drafts.ts";
import { transformChosen } from "../../../state/prepare/edits.ts";
import { Choice } from "../../library/choice.tsx";
import { middleOf } from "../../shared/box/box.ts";
import { Button } from "../../shared/buttons.tsx";
import { Check } from "../../shared/check.tsx";
import { formatCoordinate } from "../../shared/format.ts";
import { Segments } from "../../shared/segments.tsx";
import { RunButton } from "../../shared/step.tsx";
import { NO_MOVE, poseOfMove } from "../move.ts";
import { boundsOfEntries } from "../use-chosen.ts";
import { NumberField, type ToolProps } from "./parts.tsx";

const KINDS = { shift: "Shift", turn: "Turn", scale: "Scale", matrix: "Matrix" };
const AXIS_TITLES = AXES.map((axis) => [axis, axis.toUpperCase()] as const);
const PIVOTS = [
  ["centre", "The centre"],
  ["origin", "The origin"],
] as const;

export function TransformTool({ chosen, missing }: ToolProps): ReactElement {
  const [move, setMove] = useState(NO_MOVE);
  const change = (changed: Partial<typeof move>): void => setMove((before) => ({ ...before, ...changed }));
  const bounds = useMemo(() => boundsOfEntries(chosen), [chosen]);
  const pose = useMemo(() => missing ?? poseOfMove(move, middleOf(bounds)), [missing, move, bounds]);
  const isPose = typeof pose !== "string";
  useEffect(() => {
    useDrafts.setState({ pose: isPose ? pose : null });
    return () => useDrafts.setState({ pose: null });
  }, [isPose, pose]);

  const { kind, shift, axis, pivot } = move;
  const centre = (): void => {
    const size = distance(bounds.min, bounds.max);
    change({ shift: middleOf(bounds).map((value) => Number(formatCoordinate(-value, size / 1000))) });
  };
  const load = async (file: File): Promise<void> => change({ matrix: formatPose(await readPose(file.name, file)) });
  return (
    <>
      <Segments label="Kind of transform" titles={KINDS} chosen={kind} onChoose={(kind) => change({ kind })} />
      {kind === "shift" && (
        <>
          {AXES.map((name, index) => (
            <NumberField
              key={name}
              label={`Along ${name.toUpperCase()}`}
              value={shift[index]}
              onChange={(value) => change({ shift: shift.with(index, value) })}
            />
          ))}
          {!missing && (
            <Button icon={Crosshair} onPress={centre}>
              Centre on the origin
            </Button>
          )}
        </>
      )}
      {kind === "turn" && (
        <>
          <NumberField label="Degrees" value={move.degrees} onChange={(degrees) => change({ degrees })} />
          <Choice label="Axis" titles={AXIS_TITLES} chosen={axis} onChoose={(axis) => change({ axis })} />
        </>
      )}
      {kind === "scale" && <NumberField label="Factor" value={move.factor} onChange={(factor) => change({ factor })} />}
      {(kind === "turn" || kind === "scale") && (
        <Choice label="About" titles={PIVOTS} chosen={pivot} onChoose={(pivot) => change({ pivot })} />
      )}
      {kind === "matrix" && (
        <>
          <textarea
            aria-label="Matrix"
            rows={5}
            wrap="off"
            spellCheck={false}
            placeholder={formatPose(IDENTITY)}
            value={move.matrix}
            onChange={({ target }) => change({ matrix: target.value })}
          />
          <div className="spread">
            <Check checked={move.isInverse} onChange={(isInverse) => change({ isInverse })}>
              Invert it
            </Check>
            <FileTrigger
              onSelect={(files) => files?.[0] && load(files[0]).catch((error) => showFailure("Loading", error))}
            >
              <Button icon={FolderOpen}>From a file</Button>
            </FileTrigger>
          </div>
        </>
      )}
      <RunButton
        primary
        missing={isPose ? undefined : pose}
        onPress={() => isPose && transformChosen(pose, () => setMove({ ...NO_MOVE, kind, axis, pivot }))}
      >
        Apply
      </RunButton>
      {isPose && <p className="muted">The view shows the result, and a box where the points are now.</p>}
    </>
  );
}
