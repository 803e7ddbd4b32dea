import type { ReactElement } from "react";
import { defaultVoxel, VOXEL_IN_SPACINGS } from "../../../core/cloud/voxel-size.ts";
import { thinChosen } from "../../../state/prepare/edits.ts";
import { formatNumber } from "../../shared/format.ts";
import { OptionFields, OptionsForm } from "../../shared/options-form.tsx";
import { RunButton } from "../../shared/step.tsx";
import type { ToolProps } from "./parts.tsx";

const KEEP_TITLES = { point: "A measured point", mean: "The mean" };

export function ThinTool({ chosen, missing }: ToolProps): ReactElement {
  const spacing = chosen.length === 1 ? chosen[0].info.spacing : null;
  return (
    <>
      <p className="muted">
        Keeps one point in each cube of a grid.
        {spacing !== null && ` The points are now about ${formatNumber(spacing, 2)} apart.`}
        {chosen.length > 1 && ` Left automatic, each cloud's cubes are ${VOXEL_IN_SPACINGS} times its point spacing.`}
      </p>
      <OptionFields job="thin" omit={["keep"]} used={spacing === null ? {} : { voxel: defaultVoxel(spacing) }} />
      <RunButton primary missing={missing} onPress={thinChosen}>
        Thin
      </RunButton>
      <OptionsForm job="thin" title="Options" omit={["voxel"]} choiceTitles={KEEP_TITLES} />
    </>
  );
}
