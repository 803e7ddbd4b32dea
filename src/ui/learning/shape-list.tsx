import { Ban, GraduationCap } from "lucide-react";
import { memo, type ReactElement } from "react";
import { toggled } from "../../state/align/display.ts";
import { tickedShapes, useTrainingPanel } from "../../state/learning/panel.ts";
import { hasClass, TRAINERS } from "../../state/learning/train.ts";
import { type CloudEntry, updateClouds, useWorkspace } from "../../state/workspace.ts";
import { CloudRow } from "../library/cloud-row.tsx";
import { LongList } from "../library/long-list.tsx";
import { NameField } from "../library/name-field.tsx";
import { TickedList } from "../library/ticked-list.tsx";
import { useShapeColor } from "./shape-colors.ts";
import { WeightsList } from "./weights-list.tsx";

/** Every cloud of the workspace, with a tick on those to train on. */
export function ShapeList(): ReactElement {
  const workspace = useWorkspace();
  const { clouds } = workspace;
  const ticked = new Set(tickedShapes(workspace, useTrainingPanel()));
  const colorOf = useShapeColor();
  const tickAll = (isTicked: boolean): void =>
    useTrainingPanel.setState({ untickedIds: isTicked ? [] : clouds.map(({ id }) => id) });
  return (
    <>
      <WeightsList />
      <TickedList title="Shapes" count={clouds.length} ticked={ticked.size} onTickAll={tickAll}>
        <LongList items={clouds}>
          {(entry) => <ShapeRow key={entry.id} entry={entry} isTicked={ticked.has(entry)} color={colorOf(entry)} />}
        </LongList>
      </TickedList>
    </>
  );
}

interface RowProps {
  readonly entry: CloudEntry;
  readonly isTicked: boolean;
  readonly color: string;
}

const ShapeRow = memo(function ShapeRow({ entry, isTicked, color }: RowProps): ReactElement {
  const { id, cloud } = entry;
  const toggle = (): void =>
    useTrainingPanel.setState(({ untickedIds }) => ({ untickedIds: toggled(untickedIds, id) }));
  const tick = <input type="checkbox" aria-label={`Train on ${cloud.name}`} checked={isTicked} onChange={toggle} />;
  const learnsClasses = useTrainingPanel(({ kind }) => TRAINERS[kind].learnsClasses);
  if (!learnsClasses) return <CloudRow entry={entry} color={color} tick={tick} actions={[]} />;
  const otherRole = hasClass(entry)
    ? { label: "Use as background", icon: Ban, run: () => updateClouds([id], { role: "background" }) }
    : { label: "Use as training example", icon: GraduationCap, run: () => updateClouds([id], { role: "training" }) };
  return (
    <CloudRow entry={entry} color={color} tick={tick} actions={[otherRole]}>
      {hasClass(entry) ? (
        <NameField
          aria-label={`Class of ${cloud.name}`}
          title="Class"
          name={entry.className}
          onRename={(className) => updateClouds([id], { className })}
        />
      ) : (
        <span className="tag">Background</span>
      )}
    </CloudRow>
  );
});
