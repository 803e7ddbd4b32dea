import { ArrowUpDown } from "lucide-react";
import type { ReactElement } from "react";
import { findField } from "../../../core/cloud/cloud.ts";
import { NORMAL_FIELDS } from "../../../core/cloud/pose.ts";
import { addNormalsToChosen, flipNormalsOfChosen } from "../../../state/prepare/edits.ts";
import { OptionsForm } from "../../shared/options-form.tsx";
import { RunButton } from "../../shared/step.tsx";
import { ORIENT_TITLES, type ToolProps, useAutomaticRadii } from "./parts.tsx";

export function NormalsTool({ chosen, missing }: ToolProps): ReactElement {
  const haveNormals = !missing && chosen.every(({ cloud }) => NORMAL_FIELDS.every((name) => findField(cloud, name)));
  const radii = useAutomaticRadii(chosen.length === 1 ? chosen[0].id : undefined);
  return (
    <>
      <p className="muted">
        Stores each point's normal and curvature as fields{haveNormals && ", in place of those that it has"}.
      </p>
      <div className="button-row">
        {haveNormals && (
          <RunButton icon={ArrowUpDown} onPress={flipNormalsOfChosen}>
            Flip
          </RunButton>
        )}
        <RunButton primary missing={missing} onPress={addNormalsToChosen}>
          Compute normals
        </RunButton>
      </div>
      <OptionsForm job="addNormals" title="Options" used={radii} choiceTitles={ORIENT_TITLES} />
    </>
  );
}
