import type { ReactElement } from "react";
import { ToggleButton, ToggleButtonGroup } from "react-aria-components";
import { selectClass, useSelection } from "../../../state/selection.ts";
import { type Search, useWorkspace } from "../../../state/workspace.ts";
import { Swatch } from "../../shared/marks.tsx";
import { classColors } from "../../shared/palette.ts";

const ALL = -1;

export function ClassPicker({ search }: { readonly search: Search }): ReactElement {
  const classIndex = useSelection((selection) => selection.classIndex);
  const classColor = classColors(useWorkspace());
  return (
    <ToggleButtonGroup
      className="class-picker"
      aria-label="Class"
      disallowEmptySelection
      selectedKeys={[classIndex ?? ALL]}
    >
      <ToggleButton id={ALL} className="chip" onPress={() => selectClass(null)}>
        All classes
      </ToggleButton>
      {search.model.model.classes.map(({ name }, index) => {
        const found = search.result.detections.filter((detection) => detection.class === name).length;
        return (
          <ToggleButton key={name} id={index} className="chip" aria-label={name} onPress={() => selectClass(index)}>
            <Swatch color={classColor(name)} />
            <span className="clipped">{name}</span>
            {found > 0 && (
              <span className="count" title={`${found} found`}>
                {found}
              </span>
            )}
          </ToggleButton>
        );
      })}
    </ToggleButtonGroup>
  );
}
