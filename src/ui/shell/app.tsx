import { type ReactElement, useDeferredValue, useLayoutEffect } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { Group, Panel, Separator } from "react-resizable-panels";
import { useAutosave } from "../../state/autosave/status.ts";
import { chooseTask, type TaskName, useTask } from "../../state/task.ts";
import { isEmptyWorkspace, useWorkspace } from "../../state/workspace.ts";
import { useShortcuts } from "../commands/shortcuts.ts";
import { PointInspector } from "../inspector/point-inspector.tsx";
import { applyTheme, useThemeName } from "../shared/theme.ts";
import { CrashGuard } from "./crash-guard.tsx";
import { Dialogs } from "./dialogs.tsx";
import { DropTarget } from "./drop-target.tsx";
import { StatusArea } from "./status-area.tsx";
import { TASKS, useOpenTask } from "./tasks.ts";
import { TopBar } from "./top-bar.tsx";
import { Welcome } from "./welcome.tsx";
import "./shell.css";

/** When the window changes size, the viewer takes up the difference. */
const KEEPS_ITS_SIZE = { groupResizeBehavior: "preserve-pixel-size" } as const;

// A project may have been saved on a tab that this release does not have.
useTask.subscribe((name) => Object.hasOwn(TASKS, name) || chooseTask(useTask.getInitialState()));

export function App(): ReactElement {
  const themeName = useThemeName();
  useLayoutEffect(() => applyTheme(themeName), [themeName]);
  useShortcuts();

  return (
    <>
      <TopBar />
      <main>
        <CrashGuard>
          <Panels />
        </CrashGuard>
      </main>
      <DropTarget />
      <Dialogs />
    </>
  );
}

function Panels(): ReactElement {
  const task = useOpenTask();
  const isEmpty = useWorkspace(isEmptyWorkspace);
  // The first list and each new view are made after the panels, as all in one go would hold up the page.
  const View = useDeferredValue(isEmpty ? null : task.View);
  const hasResults = useWorkspace(task.hasResults);
  const isStarting = useAutosave((status) => status.isStarting);
  return (
    <Group>
      <Panel defaultSize={256} minSize={200} maxSize="35%" {...KEEPS_ITS_SIZE}>
        <section className="sidebar" aria-label="Clouds and models">
          {(isEmpty || View) && <task.List />}
          <PointInspector Details={task.PointDetails} />
        </section>
      </Panel>
      <Separator className="separator" aria-label="Resize the list" />
      <Panel minSize="25%">
        <Group orientation="vertical">
          <Panel id="stage" minSize="30%">
            <div className="stage">
              {isEmpty ? !isStarting && <Welcome /> : View && <View />}
              <StatusArea />
            </div>
          </Panel>
          {hasResults && (
            <>
              <Separator className="separator" aria-label="Resize the results" />
              <Panel id="results" defaultSize={216} minSize={120} {...KEEPS_ITS_SIZE}>
                <section className="results" aria-label="Results">
                  <task.Results />
                </section>
              </Panel>
            </>
          )}
        </Group>
      </Panel>
      <Separator className="separator" aria-label="Resize the task" />
      <Panel defaultSize={300} minSize={260} maxSize="35%" {...KEEPS_ITS_SIZE}>
        <Tabs className="sidebar" selectedKey={task.name} onSelectionChange={(name) => chooseTask(name as TaskName)}>
          <TabList className="task-tabs" aria-label="Task">
            {Object.values(TASKS).map(({ name, title }) => (
              <Tab key={name} id={name}>
                {title}
              </Tab>
            ))}
          </TabList>
          <TabPanel className="task-panel" key={task.name} id={task.name}>
            <task.Panel />
          </TabPanel>
        </Tabs>
      </Panel>
    </Group>
  );
}
