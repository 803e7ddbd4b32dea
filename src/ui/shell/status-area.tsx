import { CircleAlert, X } from "lucide-react";
import type { ReactElement } from "react";
import { useActivity } from "../../state/activity.ts";
import { dismissMessages, useMessages } from "../../state/messages.ts";
import { Button, IconButton } from "../shared/buttons.tsx";

/** The running work and any problems, over the bottom of the viewer. */
export function StatusArea(): ReactElement {
  const { activity } = useActivity();
  const { messages } = useMessages();
  return (
    <div className="status-area">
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
