import { Save, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { chooseModel } from "../../state/detect/search.ts";
import { saveModel } from "../../state/save.ts";
import { type ModelEntry, removeModel } from "../../state/workspace.ts";
import { IconButton } from "../shared/buttons.tsx";

export function ModelRow({ entry, inUse }: { readonly entry: ModelEntry; readonly inUse: boolean }): ReactElement {
  const { id, name, model } = entry;
  const classes = model.classes.map((modelClass) => modelClass.name).join(", ");
  return (
    <li className="library-row" aria-label={name}>
      <input
        id={`model-${id}`}
        type="radio"
        name="model"
        title="Search with this model"
        checked={inUse}
        onChange={() => chooseModel(id)}
      />
      <label htmlFor={`model-${id}`} className="row-name clipped">
        {name}
      </label>
      <IconButton icon={Save} label={`Download ${name}`} onPress={() => saveModel(entry)} />
      <IconButton icon={Trash2} label={`Remove ${name}`} onPress={() => removeModel(id)} />
      <div className="row-detail muted">
        <span className="clipped" title={classes}>
          {classes}
        </span>
      </div>
    </li>
  );
}
