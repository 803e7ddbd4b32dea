import { FileUp, FolderUp, Play } from "lucide-react";
import type { ReactElement } from "react";
import { CLOUD_KINDS } from "../../core/formats/file-kinds.ts";
import { useActivity } from "../../state/activity.ts";
import { closeTraining } from "../../state/learning/panel.ts";
import { chooseTask } from "../../state/task.ts";
import { Button } from "../shared/buttons.tsx";
import { chooseFiles } from "../shared/incoming-files.ts";
import { TASKS } from "./tasks.ts";
import "./welcome.css";

/** The empty screen: a drop zone, and one example a task. */
export function Welcome(): ReactElement {
  const busy = useActivity(({ activity }) => activity !== null);
  return (
    <section className="welcome" aria-label="Start">
      <div className="drop-zone">
        <img src="./icon.svg" alt="" width={48} height={48} />
        <h2>Drop point clouds here</h2>
        <p className="muted">Or folders and zips of them, a saved model or a project. Nothing is uploaded.</p>
        <div className="button-row">
          <Button primary icon={FileUp} onPress={() => chooseFiles()}>
            Choose files
          </Button>
          <Button icon={FolderUp} onPress={() => chooseFiles({ folder: true })}>
            Choose a folder
          </Button>
        </div>
        <p className="formats muted">{Object.keys(CLOUD_KINDS).join(", ")}</p>
      </div>
      {Object.values(TASKS).map(({ name, example }) => (
        <button
          key={name}
          type="button"
          className="example"
          disabled={busy}
          onClick={() => {
            closeTraining();
            chooseTask(name);
            example.open();
          }}
        >
          <Play />
          <strong>Try an example: {example.title}</strong>
          <span className="muted">{example.description}</span>
        </button>
      ))}
    </section>
  );
}
