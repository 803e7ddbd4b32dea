import { Fragment, type ReactElement } from "react";
import { AXES } from "../../../core/cloud/cloud.ts";
import { NumberInput } from "../number-input.tsx";
import { type BoxProps, SIDES, withFace } from "./box.ts";
import "./box.css";

export function BoxFields({ box, onChange }: BoxProps): ReactElement {
  return (
    <div className="box-fields">
      <span />
      <span className="muted">From</span>
      <span className="muted">To</span>
      {AXES.map((name, axis) => (
        <Fragment key={name}>
          <span>{name.toUpperCase()}</span>
          {SIDES.map((side) => (
            <NumberInput
              key={side}
              label={`${side === "min" ? "Least" : "Greatest"} ${name.toUpperCase()}`}
              value={box[side][axis]}
              onChange={(value) => onChange(withFace(box, side, axis, value))}
            />
          ))}
        </Fragment>
      ))}
    </div>
  );
}
