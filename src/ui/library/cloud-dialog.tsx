import { type ReactElement, useState } from "react";
import { Dialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { renameCloud } from "../../state/prepare/names.ts";
import { exportCloud } from "../../state/save.ts";
import type { CloudEntry } from "../../state/workspace.ts";
import { Button } from "../shared/buttons.tsx";
import { ExportFields } from "./export-fields.tsx";
import "./cloud-dialog.css";

const TITLES = { rename: "Rename", export: "Export" };

interface Props {
  readonly entry: CloudEntry;
  readonly purpose: keyof typeof TITLES;
  readonly onClose: () => void;
}

/** Asks for a cloud's new name, or for the format to export it in. */
export function CloudDialog({ entry: { id, cloud }, purpose, onClose }: Props): ReactElement {
  const [name, setName] = useState(cloud.name);
  return (
    <ModalOverlay className="cloud-dialog" isOpen isDismissable onOpenChange={onClose}>
      <Modal className="floating">
        <Dialog>
          <form
            onSubmit={(event) => {
              event.preventDefault();
              if (purpose === "rename") renameCloud(id, name.trim());
              else exportCloud(cloud);
              onClose();
            }}
          >
            <Heading slot="title" className="clipped">
              {TITLES[purpose]} <span className="muted">{cloud.name}</span>
            </Heading>
            {purpose === "rename" ? (
              <input
                aria-label="Name"
                required
                pattern=".*\S.*"
                spellCheck={false}
                autoFocus
                value={name}
                onFocus={({ target }) => target.select()}
                onChange={({ target }) => setName(target.value)}
              />
            ) : (
              <ExportFields sources={[cloud]} />
            )}
            <div className="button-row">
              <Button onPress={onClose}>Cancel</Button>
              <Button primary type="submit" autoFocus={purpose === "export"}>
                {TITLES[purpose]}
              </Button>
            </div>
          </form>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
