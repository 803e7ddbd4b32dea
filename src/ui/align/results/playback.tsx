import { Pause, Play } from "lucide-react";
import { type ReactElement, useEffect } from "react";
import { useDisplay } from "../../../state/align/display.ts";
import { IconButton } from "../../shared/buttons.tsx";
import { Check } from "../../shared/check.tsx";
import { stepAt } from "../path.ts";
import { usePath } from "../view/placement.ts";
import type { ResultProps } from "./pair-result.tsx";

const REPLAY_MS = 3000;
const SLIDER_STEPS = 100;

const change = useDisplay.setState;

/** Takes the source from before to after, through the method's steps, and chooses what is drawn with it. */
export function Playback({ pair, result }: ResultProps): ReactElement {
  const { progress, replaying, showsMatches, showsDistances } = useDisplay();
  const path = usePath(pair);
  useReplay(replaying);
  const step = `Step ${stepAt(path, progress)} of ${path.poses.length - 1}`;
  const isBetween = progress > 0 && progress < 1;
  return (
    <div className="playback">
      <IconButton
        icon={replaying ? Pause : Play}
        label={replaying ? "Pause" : "Replay the steps"}
        onPress={() => change({ replaying: !replaying, progress: isBetween ? progress : 0, showsAlternative: false })}
      />
      <span className="muted">Before</span>
      <span className="scrubber">
        <input
          type="range"
          aria-label="Before and after"
          aria-valuetext={step}
          max={SLIDER_STEPS}
          value={Math.round(SLIDER_STEPS * progress)}
          onChange={({ target }) =>
            change({ progress: target.valueAsNumber / SLIDER_STEPS, replaying: false, showsAlternative: false })
          }
        />
        {isBetween && <small className="muted">{step}</small>}
      </span>
      <span className="muted">{result.verdict === "failed" && result.run ? "Best try" : "After"}</span>
      {result.matches && (
        <Check
          title="Draws the source apart, with lines between alike points"
          checked={showsMatches}
          onChange={(checked) => change({ showsMatches: checked })}
        >
          Matches
        </Check>
      )}
      <Check
        title="Colours the source by its distance to the target"
        disabled={!result.distances}
        checked={showsDistances}
        onChange={(checked) => change({ showsDistances: checked, progress: 1, replaying: false })}
      >
        Heat map
      </Check>
    </div>
  );
}

function useReplay(replaying: boolean): void {
  useEffect(() => {
    if (!replaying) return;
    const start = performance.now() - REPLAY_MS * useDisplay.getState().progress;
    let request = requestAnimationFrame(function advance(): void {
      if (!useDisplay.getState().replaying) return;
      const progress = Math.min(1, (performance.now() - start) / REPLAY_MS);
      change({ progress, replaying: progress < 1 });
      request = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(request);
  }, [replaying]);
}
