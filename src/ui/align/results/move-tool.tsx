import { Minus, Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import { AXES, type Axis, add, scale, subtract, type Vec3 } from "../../../core/cloud/cloud.ts";
import { transformPoint } from "../../../core/cloud/pose.ts";
import { compose, rotation, turnOnto } from "../../../core/cloud/rigid.ts";
import { type MoveScreen, showScreen } from "../../../state/align/display.ts";
import type { Pair } from "../../../state/align/pair.ts";
import { centerOf, registerOptions } from "../../../state/align/register.ts";
import { useOptions } from "../../../state/options.ts";
import { roundLengthBelow } from "../../../viewer/hud/bearings.ts";
import { Button, IconButton } from "../../shared/buttons.tsx";
import { formatNumber } from "../../shared/format.ts";
import { Segments } from "../../shared/segments.tsx";
import { radiusOf } from "../../viewport/look.ts";
import { ToolHeader } from "./tool-header.tsx";

const KINDS = { shift: "Shift", turn: "Turn" };
const PACE_TITLES = { fine: "Fine", medium: "Medium", coarse: "Coarse" };
/** Shifts are shares of the source's radius. */
const PACES = {
  fine: { share: 0.01, degrees: 1 },
  medium: { share: 0.05, degrees: 10 },
  coarse: { share: 0.25, degrees: 90 },
};

/** Goes with the handles in the view, and does the same in steps, for the keyboard. */
export function MoveTool({ pair, screen }: { readonly pair: Pair; readonly screen: MoveScreen }): ReactElement {
  const { kind, pose } = screen;
  const level = useOptions((options) => registerOptions(options).up);
  const [pace, setPace] = useState<keyof typeof PACES>("medium");
  const { share, degrees } = PACES[pace];
  const length = roundLengthBelow(share * radiusOf(pair.source) || 1);
  const pivot = centerOf(pair.source.cloud);
  const place = transformPoint(pose, pivot);
  const move = (shift: Vec3, turn: Vec3 = [0, 0, 0]): void =>
    showScreen({ ...screen, pose: turnOnto(compose(rotation(turn), pose), pivot, add(place, shift)) });
  const along = (axis: Axis, size: number): Vec3 =>
    scale([Number(axis === "x"), Number(axis === "y"), Number(axis === "z")], size);
  return (
    <>
      <ToolHeader pair={pair} pose={pose} given="hand">
        Move the source <span className="muted">roughly onto the target</span>
      </ToolHeader>
      <div className="move-tool">
        <span>Drag the handles to</span>
        <div>
          <Segments
            label="Handles"
            titles={KINDS}
            chosen={kind}
            onChoose={(chosen) => showScreen({ ...screen, kind: chosen })}
          />
          <Button onPress={() => move(subtract(centerOf(pair.target.cloud), place))}>Match the centres</Button>
        </div>
        <span>Shift by {formatNumber(length)}</span>
        <Nudges action="Shift along" axes={AXES} onNudge={(axis, sign) => move(along(axis, sign * length))} />
        <span>Turn by {degrees}°</span>
        <Nudges
          action="Turn about"
          axes={level ? [level] : AXES}
          onNudge={(axis, sign) => move([0, 0, 0], along(axis, (sign * degrees * Math.PI) / 180))}
        />
        <span>Steps</span>
        <div>
          <Segments label="Steps" titles={PACE_TITLES} chosen={pace} onChoose={setPace} />
        </div>
      </div>
    </>
  );
}

interface NudgesProps {
  readonly action: string;
  readonly axes: readonly Axis[];
  readonly onNudge: (axis: Axis, sign: number) => void;
}

function Nudges({ action, axes, onNudge }: NudgesProps): ReactElement {
  return (
    <div>
      {axes.map((axis) => (
        <span key={axis} className="nudge">
          <IconButton icon={Minus} label={`${action} −${axis.toUpperCase()}`} onPress={() => onNudge(axis, -1)} />
          {axis.toUpperCase()}
          <IconButton icon={Plus} label={`${action} +${axis.toUpperCase()}`} onPress={() => onNudge(axis, 1)} />
        </span>
      ))}
    </div>
  );
}
