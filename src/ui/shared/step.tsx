import { Check } from "lucide-react";
import { type ComponentProps, type ReactElement, type ReactNode, useId } from "react";
import { useActivity } from "../../state/activity.ts";
import { Button } from "./buttons.tsx";
import "./steps.css";

interface StepProps {
  readonly number: number;
  readonly title: string;
  /** The method's name, which comes second to the user's words. */
  readonly method?: string;
  readonly done?: boolean;
  readonly current: boolean;
  readonly children: ReactNode;
}

/** One item of a task's numbered flow. */
export function Step({ number, title, method, done, current, children }: StepProps): ReactElement {
  return (
    <li className="step" aria-current={current ? "step" : undefined}>
      <span className="step-number" aria-hidden>
        {done && !current ? <Check /> : number}
      </span>
      <h2>
        {title} {method && <span className="muted">{method}</span>}
      </h2>
      <div className="step-body">{children}</div>
    </li>
  );
}

interface RunButtonProps extends Pick<ComponentProps<typeof Button>, "primary" | "icon" | "aria-label"> {
  /** What it lacks. The button is disabled, and says this. */
  readonly missing?: string;
  /** It leaves the page with its job, so it has no focus to keep. */
  readonly once?: boolean;
  readonly onPress: () => void;
  readonly children: ReactNode;
}

/** Starts a job. While any runs it ignores presses but keeps the focus. */
export function RunButton({ missing, primary, once, onPress, ...props }: RunButtonProps): ReactElement {
  const id = useId();
  const busy = useActivity(({ activity }) => activity !== null);
  return (
    <>
      <Button
        {...props}
        primary={primary && !missing}
        isDisabled={missing !== undefined || (once && busy)}
        aria-disabled={busy || undefined}
        onPress={() => busy || onPress()}
        aria-describedby={missing ? id : undefined}
      />
      {missing && (
        <p id={id} className="muted">
          {missing}
        </p>
      )}
    </>
  );
}
