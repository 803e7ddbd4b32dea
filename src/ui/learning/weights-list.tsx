import { ChartLine, Download, Ellipsis, GraduationCap, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import {
  entriesOf,
  isUnfinished,
  kindOf,
  kindsFor,
  NETWORK_KINDS,
  type WeightsEntry,
} from "../../state/learning/learning.ts";
import { openTraining } from "../../state/learning/panel.ts";
import { chooseWeights, exportWeights, removeWeights, renameWeights } from "../../state/learning/weights.ts";
import { useTask } from "../../state/task.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { NameField } from "../library/name-field.tsx";
import { type Action, ActionMenu, IconButton } from "../shared/buttons.tsx";
import { describeEpochs } from "./wording.ts";
import "./learning.css";

/** The user's weights for the open task's networks. It goes above the task's clouds. */
export function WeightsList(): ReactElement | null {
  const learning = useWorkspace((workspace) => workspace.learning);
  const entries = entriesOf(learning, ...kindsFor(useTask()));
  if (entries.length === 0) return null;
  return (
    <section className="weights-list" aria-label="Weights">
      <header className="list-header">
        <h2>
          Weights <span className="muted">{entries.length}</span>
        </h2>
      </header>
      <ul>
        {entries.map((entry) => (
          <WeightsRow key={entry.id} entry={entry} isChosen={learning.chosenIds[kindOf(entry.weights)] === entry.id} />
        ))}
      </ul>
    </section>
  );
}

function WeightsRow({ entry, isChosen }: { readonly entry: WeightsEntry; readonly isChosen: boolean }): ReactElement {
  const { id, weights } = entry;
  const { name } = weights;
  const kind = kindOf(weights);
  const { title } = NETWORK_KINDS[kind];
  const showTraining = {
    label: isUnfinished(weights) ? "Show or resume the training" : "Show the training",
    icon: ChartLine,
    run: () => openTraining(kind, { shownId: id }),
  };
  const actions: Action[] = [
    ...(weights.training ? [showTraining] : []),
    { label: "Fine-tune…", icon: GraduationCap, run: () => openTraining(kind, { start: id }) },
    { label: "Remove", icon: Trash2, run: () => removeWeights(entry) },
  ];
  return (
    <li className="library-row" aria-label={name}>
      <input
        type="checkbox"
        aria-label={`Use ${name}`}
        title={`Run ${title} with these, in place of the shipped ones`}
        checked={isChosen}
        onChange={() => chooseWeights(kind, isChosen ? undefined : id)}
      />
      <NameField
        aria-label={`Name of ${name}`}
        title="Rename"
        name={name}
        onRename={(to) => renameWeights(entry, to)}
      />
      <IconButton icon={Download} label={`Export ${name}`} onPress={() => exportWeights(entry)} />
      <ActionMenu actions={actions}>
        <IconButton icon={Ellipsis} label={`Actions for ${name}`} />
      </ActionMenu>
      <div className="row-detail muted">
        <span className="tag">{title}</span>
        <span className="clipped">{describeEpochs(weights)}</span>
      </div>
    </li>
  );
}
