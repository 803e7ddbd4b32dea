import { FilePlus2 } from "lucide-react";
import { type ReactElement, useId } from "react";
import { UP_CHOICES } from "../../../core/completion/types.ts";
import { chooseCloud, chosenCloud, readingOptions } from "../../../state/complete/chosen.ts";
import { setOption, useOptions } from "../../../state/options.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { CloudSelect } from "../../library/cloud-select.tsx";
import { Button } from "../../shared/buttons.tsx";
import { chooseFiles } from "../../shared/incoming-files.ts";
import { UP_TITLES } from "../view/up.ts";

/** Which cloud is worked on, and which way it stands. `hint` says what to add while there is none. */
export function CloudFields({ label, hint }: { readonly label: string; readonly hint: string }): ReactElement {
  const workspace = useWorkspace();
  const up = useOptions((options) => readingOptions(options).up);
  const id = useId();
  const chosen = chosenCloud(workspace);
  if (!chosen) {
    return (
      <>
        <p className="muted">{hint}</p>
        <Button icon={FilePlus2} onPress={() => chooseFiles()}>
          Add clouds
        </Button>
      </>
    );
  }
  return (
    <div className="fields">
      <CloudSelect entries={workspace.clouds} chosen={chosen} onChoose={chooseCloud}>
        {label}
      </CloudSelect>
      <label htmlFor={id} title="The network knows upright objects only">
        Its up axis
      </label>
      <select
        id={id}
        value={up ?? ""}
        onChange={({ target }) => setOption("complete", "up", target.value || undefined)}
      >
        <option value="">Automatic</option>
        {UP_CHOICES.map((choice) => (
          <option key={choice} value={choice}>
            {UP_TITLES[choice]}
          </option>
        ))}
      </select>
    </div>
  );
}
