import { CircleAlert, X } from "lucide-react";
import { type ReactElement, useEffect } from "react";
import { useActivity } from "../../state/activity.ts";
import { useHistory } from "../../state/history/history.ts";
import { dismissMessages, useMessages } from "../../state/messages.ts";
import { Button, IconButton } from "../shared/buttons.tsx";
import "./status-area.css";

const NOTICE_MS = 2500;

/** Says what Undo or Redo has done, which may lie out of sight. */
function HistoryNotice(): ReactElement {
  const notice = useHistory((history) => history.notice);
  useEffect(() => {
    if (!notice) return;
    const timer = setTimeout(() => useHistory.setState({ notice: null }), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div className="history-notice" aria-live="polite">
      {notice && <p className="floating clipped">{notice.text}</p>}
    </div>
  );
}

/** The running work and any problems, over the bottom of the viewer. */
export function StatusArea(): ReactElement {
  const { activity } = useActivity();
  const { messages } = useMessages();
  return (
    <div className="status-area">
      <HistoryNotice />
      {messages.length > 0 && (
        <div className="messages floating">
          <CircleAlert />
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls, also by keyboard */}
          <div role="alert" tabIndex={0}>
            {messages.map((text) => (
              <p key={text}>{text}</p>
            ))}
          </div>
          <IconButton icon={X} label="Dismiss" onPress={dismissMessages} />
        </div>
      )}
      {activity && (
        <div className="activity floating">
          <p className="clipped" role="status">
            <strong>{activity.title}</strong> <span className="muted">{activity.stage}</span>
          </p>
          <progress aria-label="Progress" value={activity.fraction} />
          <Button onPress={activity.cancel}>Cancel</Button>
        </div>
      )}
    </div>
  );
}
