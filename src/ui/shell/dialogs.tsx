import type { ComponentType, ReactElement } from "react";
import { create } from "zustand";
import { showFailure } from "../../state/messages.ts";

const useDialog = create<{ readonly Shown: ComponentType | null }>(() => ({ Shown: null }));

/** Loads a dialog's code, and shows it in place of any other. */
export function showDialog(load: () => Promise<ComponentType>): void {
  load().then(
    (Shown) => useDialog.setState({ Shown }),
    (error) => showFailure("Loading the dialog", error),
  );
}

export function closeDialog(): void {
  useDialog.setState({ Shown: null });
}

export function Dialogs(): ReactElement | null {
  const { Shown } = useDialog();
  return Shown && <Shown />;
}
