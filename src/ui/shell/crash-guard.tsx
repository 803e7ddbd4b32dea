import { Component, type ReactElement, type ReactNode, useEffect } from "react";
import { causeText } from "../../state/messages.ts";
import { useTask } from "../../state/task.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { titleOf } from "../commands/command.ts";
import { useGeneralCommands } from "../commands/general-commands.ts";
import { Button } from "../shared/buttons.tsx";
import { StatusArea } from "./status-area.tsx";

interface State {
  readonly cause: string | null;
}

/** A workspace that cannot be shown would otherwise blank the page, and take Undo and Save project with it. */
export class CrashGuard extends Component<{ readonly children: ReactNode }, State> {
  override state: State = { cause: null };

  static getDerivedStateFromError(error: unknown): State {
    return { cause: causeText(error) };
  }

  private readonly retry = (): void => this.setState({ cause: null });

  override render(): ReactNode {
    const { cause } = this.state;
    return cause === null ? this.props.children : <Crash cause={cause} retry={this.retry} />;
  }
}

function Crash({ cause, retry }: { readonly cause: string; readonly retry: () => void }): ReactElement {
  const { undo } = useGeneralCommands();
  useEffect(() => useWorkspace.subscribe(retry), [retry]);
  useEffect(() => useTask.subscribe(retry), [retry]);
  return (
    <div className="stage">
      <section className="crash" aria-labelledby="crash-title">
        <h2 id="crash-title">This workspace cannot be shown</h2>
        <p role="alert">{cause}</p>
        <p className="muted">Nothing has been removed. Save project and Start again still work.</p>
        <div className="button-row">
          {!undo.missing && (
            <Button primary icon={undo.icon} onPress={undo.run}>
              {titleOf(undo)}
            </Button>
          )}
          <Button onPress={retry}>Try again</Button>
        </div>
      </section>
      <StatusArea />
    </div>
  );
}
