import type { ReactElement, ReactNode } from "react";
import { Dialog, Modal, ModalOverlay } from "react-aria-components";
import { closeDialog } from "./dialogs.tsx";

interface Props {
  readonly className: string;
  readonly label: string;
  readonly children: ReactNode;
}

/** The frame of what `showDialog` shows. Esc or a click beside it closes it. */
export function ModalDialog({ className, label, children }: Props): ReactElement {
  return (
    <ModalOverlay className="dialog-backdrop" isOpen isDismissable onOpenChange={closeDialog}>
      <Modal className="popover">
        <Dialog className={className} aria-label={label}>
          {children}
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
