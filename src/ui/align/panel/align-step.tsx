import { Columns2, Crosshair, Move3d } from "lucide-react";
import type { ReactElement } from "react";
import { isLearned, METHOD_NAMES } from "../../../core/registration/method-names.ts";
import { showScreen, toggled, useDisplay } from "../../../state/align/display.ts";
import { changePair, type Pair } from "../../../state/align/pair.ts";
import {
  alignPair,
  attemptAnew,
  compareMethods,
  hasOtherOptions,
  METHOD_TITLES,
  optionsIgnoredBy,
  registerOptions,
} from "../../../state/align/register.ts";
import { type OptionsByJob, useOptions } from "../../../state/options.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { WeightsFold } from "../../learning/weights-fold.tsx";
import { DEVICE_TITLES } from "../../learning/wording.ts";
import { Check } from "../../shared/check.tsx";
import { Fold } from "../../shared/fold.tsx";
import { formatPercent } from "../../shared/format.ts";
import { OptionFields, OptionsForm } from "../../shared/options-form.tsx";
import { RunButton, Step } from "../../shared/step.tsx";
import { poseAt } from "../path.ts";
import { usePath } from "../view/placement.ts";
import { describeGap, openShareOf } from "../wording.ts";

const CHOICE_TITLES = { ...METHOD_TITLES, ...DEVICE_TITLES };

/** Whether there is a pose to use, which the options have not left behind. */
export function isAligned(pair: Pair | undefined, options: OptionsByJob): boolean {
  return pair?.result !== undefined && pair.result.verdict !== "failed" && !hasOtherOptions(pair.result, options);
}

export function AlignStep({ pair }: { readonly pair: Pair | undefined }): ReactElement {
  const options = useOptions();
  const usesTool = useDisplay(({ screen }) => screen.name === "pick" || screen.name === "move");
  const methods = useDisplay((display) => display.comparedMethods);
  const missing = useWorkspace(({ clouds, alignments: { sourceId, targetId } }) => {
    if (clouds.length < 2) return clouds.length === 0 ? "Add two scans first." : "Add a second scan first.";
    const sides = [sourceId === null && "a source", targetId === null && "a target"].filter(Boolean);
    return sides.length > 0 ? `Choose ${sides.join(" and ")} first.` : undefined;
  });
  const done = isAligned(pair, options);
  const { method = "auto" } = registerOptions(options);
  const ignored = optionsIgnoredBy([method]);
  const onlyCompared = ignored.filter((key) => !optionsIgnoredBy(methods).includes(key));
  return (
    <Step number={2} title="Align" method={METHOD_TITLES[method]} done={done} current={pair !== undefined && !done}>
      <div className="button-row">
        <RunButton
          primary={!usesTool}
          missing={missing}
          onPress={() => pair && attemptAnew((work) => alignPair(work, pair))}
        >
          Align
        </RunButton>
        {pair && (
          <RunButton
            icon={Columns2}
            missing={methods.length < 2 ? "To compare, tick two methods or more." : undefined}
            onPress={() => attemptAnew((work) => compareMethods(work, pair))}
          >
            Compare
          </RunButton>
        )}
      </div>
      <LiveGap />
      {pair && <ByHand pair={pair} />}
      <div>
        <OptionsForm
          job="register"
          title="Options"
          used={pair?.result?.run?.settings}
          omit={ignored}
          choiceTitles={CHOICE_TITLES}
        />
        <Fold title="Methods to compare" status={`${methods.length} ticked`}>
          <div className="check-list">
            {METHOD_NAMES.map((name) => (
              <Check
                key={name}
                checked={methods.includes(name)}
                onChange={() => useDisplay.setState({ comparedMethods: toggled(methods, name) })}
              >
                {METHOD_TITLES[name]}
              </Check>
            ))}
          </div>
          <OptionFields job="register" only={onlyCompared} choiceTitles={CHOICE_TITLES} />
        </Fold>
        <WeightsFold kind={isLearned(method) ? method : "dcp-v2"} />
      </div>
    </Step>
  );
}

/** Go-ICP is done when its bound has risen to its best. */
function LiveGap(): ReactElement | null {
  const gap = useDisplay(({ live }) => live?.gap);
  if (!gap) return null;
  const closed = 1 - openShareOf(gap);
  return (
    <div className="gap">
      <strong>Gap {formatPercent(1 - closed)}</strong>
      <meter aria-label="Share of the gap that is closed" value={closed} />
      <p className="muted">{describeGap(gap)}</p>
    </div>
  );
}

function ByHand({ pair }: { readonly pair: Pair }): ReactElement {
  const path = usePath(pair);
  return (
    <>
      <div className="button-row">
        <RunButton icon={Crosshair} onPress={() => showScreen({ name: "pick" })}>
          Pick points
        </RunButton>
        <RunButton
          icon={Move3d}
          onPress={() =>
            showScreen({ name: "move", kind: "shift", pose: poseAt(path, useDisplay.getState().progress) })
          }
        >
          Move
        </RunButton>
      </div>
      {pair.start && (
        <p className="muted">
          Starts from your pose.{" "}
          <button
            type="button"
            className="link"
            onClick={() => changePair(pair, () => ({ start: undefined, result: undefined }))}
          >
            Reset the pose
          </button>
        </p>
      )}
    </>
  );
}
