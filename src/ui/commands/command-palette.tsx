import { Search } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Autocomplete, Input, ListBox, ListBoxItem, TextField } from "react-aria-components";
import { useWorkspace } from "../../state/workspace.ts";
import { closeDialog } from "../shell/dialogs.tsx";
import { ModalDialog } from "../shell/modal-dialog.tsx";
import { allCommands } from "./all-commands.ts";
import { type Command, keysOf } from "./command.ts";
import { useGeneralCommands } from "./general-commands.ts";
import { matchingCommands } from "./matching.ts";
import "./command-palette.css";

export function CommandPalette(): ReactElement {
  const [query, setQuery] = useState("");
  // Work may end while the palette is open, and change what can run.
  useWorkspace();
  useGeneralCommands();
  const matches = matchingCommands(allCommands(), query);
  return (
    <ModalDialog className="palette" label="Commands">
      <Autocomplete inputValue={query} onInputChange={setQuery}>
        <TextField className="palette-search" aria-label="Find a command" autoFocus>
          <Search />
          <Input role="combobox" aria-expanded placeholder="Type a command" />
        </TextField>
        {matches.length === 0 && <p className="palette-empty muted">No command matches.</p>}
        <ListBox className="menu" aria-label="Commands" escapeKeyBehavior="none" shouldFocusOnHover>
          {matches.map((command) => (
            <CommandItem key={`${command.group} ${command.label} ${command.detail}`} command={command} />
          ))}
        </ListBox>
      </Autocomplete>
    </ModalDialog>
  );
}

function CommandItem({ command }: { readonly command: Command }): ReactElement {
  const { group, label, detail, missing, run } = command;
  const keys = keysOf(command);
  const choose = (): void => {
    closeDialog();
    run();
  };
  return (
    <ListBoxItem textValue={label} isDisabled={missing !== undefined} onAction={choose}>
      <span className="palette-group muted">{group}</span>
      <span className="palette-title clipped">
        {label}
        {detail && <span className="muted">: {detail}</span>}
      </span>
      {missing && <span className="palette-missing">{missing}</span>}
      {keys && <kbd>{keys}</kbd>}
    </ListBoxItem>
  );
}
