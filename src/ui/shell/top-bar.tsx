import { FolderOpen, Keyboard, Moon, RotateCcw, Sun, Trash2 } from "lucide-react";
import { Fragment, type ReactElement } from "react";
import { Dialog, DialogTrigger, Popover } from "react-aria-components";
import { startAgain } from "../../state/start-again.ts";
import { INPUT_HELP } from "../../viewer/input.ts";
import { ActionMenu, Button, IconButton } from "../shared/buttons.tsx";
import { chooseFiles } from "../shared/incoming-files.ts";
import { chooseTheme, useThemeName } from "../shared/theme.ts";
import { SHORTCUTS } from "./shortcuts.ts";

export function TopBar({ isEmpty }: { readonly isEmpty: boolean }): ReactElement {
  const otherTheme = useThemeName() === "dark" ? "light" : "dark";
  return (
    <header className="top-bar">
      <h1>
        <img src="./icon.svg" alt="" width={22} height={22} />
        Pointsight
      </h1>
      <Button icon={FolderOpen} onPress={() => chooseFiles()}>
        Open
      </Button>
      {!isEmpty && (
        <ActionMenu actions={[{ label: "Remove all clouds and models", icon: Trash2, run: startAgain }]}>
          <Button icon={RotateCcw}>Start again</Button>
        </ActionMenu>
      )}
      <p className="muted">Your files stay on this computer.</p>
      <DialogTrigger>
        <IconButton icon={Keyboard} label="Mouse and keyboard" />
        <Popover className="popover" placement="bottom end">
          <Dialog className="help" aria-label="Mouse and keyboard">
            <dl>
              {[...INPUT_HELP, ...SHORTCUTS.map(({ label, keys }) => [label, keys])].map(([action, input]) => (
                <Fragment key={action}>
                  <dt>{action}</dt>
                  <dd>{input}</dd>
                </Fragment>
              ))}
            </dl>
          </Dialog>
        </Popover>
      </DialogTrigger>
      <IconButton
        icon={otherTheme === "dark" ? Moon : Sun}
        label={`Use the ${otherTheme} theme`}
        onPress={() => chooseTheme(otherTheme)}
      />
    </header>
  );
}
