import { FilePlus2, FolderPlus } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "./buttons.tsx";
import { chooseFiles } from "./incoming-files.ts";

export function AddButtons(): ReactElement {
  return (
    <div className="button-row">
      <Button icon={FilePlus2} onPress={() => chooseFiles()}>
        Add files
      </Button>
      <Button icon={FolderPlus} onPress={() => chooseFiles({ folder: true })}>
        Add folder
      </Button>
    </div>
  );
}
