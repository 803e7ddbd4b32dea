import { Check, CircleAlert, Ellipsis, Keyboard, RotateCcw } from "lucide-react";
import { Fragment, type ReactElement } from "react";
import { Dialog, DialogTrigger, Popover } from "react-aria-components";
import { useAutosave } from "../../state/autosave/status.ts";
import { isEmptyWorkspace, useWorkspace } from "../../state/workspace.ts";
import { INPUT_HELP } from "../../viewer/input.ts";
import { type Command, hintOf, keysOf, titleOf } from "../commands/command.ts";
import { useGeneralCommands } from "../commands/general-commands.ts";
import { commandsWithKeys } from "../commands/shortcuts.ts";
import { ActionMenu, Button, IconButton, WithTooltip } from "../shared/buttons.tsx";
import "./top-bar.css";

export function TopBar(): ReactElement {
  const { open, saveProject, startAgain, undo, redo, savedWorkspaces, palette, theme } = useGeneralCommands();
  return (
    <header className="top-bar">
      <h1>
        <img src="./icon.svg" alt="" width={22} height={22} />
        Pointsight
      </h1>
      <CommandButton command={open}>Open</CommandButton>
      {!saveProject.missing && <CommandButton command={saveProject}>{saveProject.label}</CommandButton>}
      {!startAgain.missing && (
        <ActionMenu actions={[{ ...startAgain, label: startAgain.detail ?? startAgain.label }]}>
          <Button icon={RotateCcw}>{startAgain.label}</Button>
        </ActionMenu>
      )}
      <span className="divider" />
      <CommandIcon command={undo} />
      <CommandIcon command={redo} />
      <p className="muted">Your files stay on this computer.</p>
      <SaveStatus command={savedWorkspaces} />
      <CommandButton command={palette}>Commands</CommandButton>
      <DialogTrigger>
        <IconButton icon={Keyboard} label="Mouse and keyboard" />
        <Popover className="popover" placement="bottom end">
          <Help />
        </Popover>
      </DialogTrigger>
      <CommandIcon command={theme} />
    </header>
  );
}

function CommandButton({ command, children }: { readonly command: Command; readonly children: string }): ReactElement {
  return (
    <WithTooltip text={hintOf(command)}>
      <Button icon={command.icon} onPress={command.run}>
        {children}
      </Button>
    </WithTooltip>
  );
}

function CommandIcon({ command }: { readonly command: Command }): ReactElement {
  const { icon = Ellipsis, missing, run } = command;
  return <IconButton icon={icon} label={titleOf(command)} hint={hintOf(command)} missing={missing} onPress={run} />;
}

/** Says whether the work is stored in the browser, and opens the list of what is. */
function SaveStatus({ command }: { readonly command: Command }): ReactElement {
  const { isUnsaved, problem } = useAutosave();
  const isEmpty = useWorkspace(isEmptyWorkspace);
  const atRest = isEmpty ? { icon: command.icon, text: command.label } : { icon: Check, text: "Saved" };
  const working = isUnsaved ? { icon: Ellipsis, text: "Saving" } : atRest;
  const { icon, text } = problem ? { icon: CircleAlert, text: "Not saved" } : working;
  return (
    <span className={problem ? "save-status failed" : "save-status"}>
      <WithTooltip text={problem ?? "Work is saved in this browser as you go. Press to see what it holds."}>
        <Button icon={icon} onPress={command.run}>
          {text}
        </Button>
      </WithTooltip>
    </span>
  );
}

function Help(): ReactElement {
  const keys = commandsWithKeys().map((command) => [command.label, keysOf(command)]);
  return (
    <Dialog className="help" aria-label="Mouse and keyboard">
      <dl>
        {[...INPUT_HELP, ...keys].map(([action, input]) => (
          <Fragment key={action}>
            <dt>{action}</dt>
            <dd>{input}</dd>
          </Fragment>
        ))}
      </dl>
    </Dialog>
  );
}
