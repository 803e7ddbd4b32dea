import { Trash2, X } from "lucide-react";
import { type ReactElement, useCallback, useEffect, useState } from "react";
import { counted } from "../../core/text.ts";
import { ownId } from "../../state/autosave/autosave.ts";
import { listSaved, type SavedWorkspace } from "../../state/autosave/database.ts";
import { lockedIds } from "../../state/autosave/locks.ts";
import { deleteSaved, openSaved } from "../../state/autosave/restore.ts";
import { useAutosave } from "../../state/autosave/status.ts";
import { causeText } from "../../state/messages.ts";
import { useGeneralCommands } from "../commands/general-commands.ts";
import { ActionMenu, Button, IconButton } from "../shared/buttons.tsx";
import { Notice } from "../shared/marks.tsx";
import { closeDialog } from "../shell/dialogs.tsx";
import { ModalDialog } from "../shell/modal-dialog.tsx";
import "./saved-workspaces.css";

interface Row extends SavedWorkspace {
  /** Where it is open. Such a one can be neither opened nor deleted from here. */
  readonly place?: string;
}

async function listRows(): Promise<Row[]> {
  const [saved, locked] = await Promise.all([listSaved(), lockedIds()]);
  const placeOf = (id: string): string => (id === ownId() ? "Open in this tab" : "Open in another tab");
  return saved.map((record) => ({ ...record, place: locked.includes(record.id) ? placeOf(record.id) : undefined }));
}

export function SavedWorkspaces(): ReactElement {
  const { problem } = useAutosave();
  const { saveProject } = useGeneralCommands();
  const [rows, setRows] = useState<readonly Row[]>();
  const [failure, setFailure] = useState<string>();
  const fail = useCallback((error: unknown) => setFailure(causeText(error)), []);
  const refresh = useCallback(() => void listRows().then(setRows, fail), [fail]);
  useEffect(() => {
    refresh();
    // The user may have been to another tab, and closed it.
    window.addEventListener("focus", refresh);
    const unsubscribe = useAutosave.subscribe(refresh);
    return () => {
      window.removeEventListener("focus", refresh);
      unsubscribe();
    };
  }, [refresh]);

  const notice = problem ?? failure;
  return (
    <ModalDialog className="saved-workspaces" label="Saved workspaces">
      <header>
        <h2>Saved workspaces</h2>
        <IconButton icon={X} label="Close" onPress={closeDialog} />
      </header>
      {notice && <Notice>{notice}</Notice>}
      {rows?.length === 0 && <p>Nothing is saved in this browser.</p>}
      <ul>
        {rows?.map((row) => (
          <SavedRow key={row.id} row={row} onDelete={() => deleteSaved(row.id).catch(fail).then(refresh)} />
        ))}
      </ul>
      <footer>
        <p className="muted">Each tab saves its work in this browser. A project file is a copy to keep or to share.</p>
        {!saveProject.missing && (
          <Button primary={problem !== null} icon={saveProject.icon} onPress={saveProject.run}>
            {saveProject.label}
          </Button>
        )}
      </footer>
    </ModalDialog>
  );
}

function SavedRow({ row, onDelete }: { readonly row: Row; readonly onDelete: () => void }): ReactElement {
  const { names, clouds, models, bytes } = row.summary;
  const title = names.join(", ") + (clouds + models > names.length ? ", …" : "");
  const details = [
    new Date(row.savedAt).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }),
    ...(clouds > 0 ? [counted(clouds, "cloud")] : []),
    ...(models > 0 ? [counted(models, "model")] : []),
    `${Math.max(0.1, bytes / 1e6).toLocaleString("en", { maximumFractionDigits: bytes < 1e7 ? 1 : 0 })} MB`,
  ];
  const open = (): void => {
    closeDialog();
    openSaved(row.id);
  };
  return (
    <li aria-label={title}>
      <div>
        <p className="clipped" title={title}>
          <strong>{title}</strong>
        </p>
        <p className="muted">{details.join(" · ")}</p>
      </div>
      {row.place ? (
        <span className="muted">{row.place}</span>
      ) : (
        <>
          <Button aria-label={`Open ${title}`} onPress={open}>
            Open
          </Button>
          <ActionMenu actions={[{ label: "Delete for good", icon: Trash2, run: onDelete }]}>
            <IconButton icon={Trash2} label={`Delete ${title}`} />
          </ActionMenu>
        </>
      )}
    </li>
  );
}
