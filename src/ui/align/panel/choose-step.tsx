import { ArrowUpDown, FilePlus2, Shuffle } from "lucide-react";
import { type ReactElement, useState } from "react";
import { SIDES } from "../../../state/align/alignments.ts";
import { chooseSide, makeTestPair, swapSides } from "../../../state/align/choose.ts";
import type { Pair } from "../../../state/align/pair.ts";
import { findCloud, useWorkspace } from "../../../state/workspace.ts";
import { CloudSelect } from "../../library/cloud-select.tsx";
import { Button, IconButton } from "../../shared/buttons.tsx";
import { Fold } from "../../shared/fold.tsx";
import { chooseFiles } from "../../shared/incoming-files.ts";
import { Swatch } from "../../shared/marks.tsx";
import { OptionFields } from "../../shared/options-form.tsx";
import { RunButton, Step } from "../../shared/step.tsx";
import { sideColor } from "../scan-colors.ts";
import { SIDE_TITLES } from "../wording.ts";

const SIDE_HINTS = { source: "The scan that moves", target: "The scan that stays" };

export function ChooseStep({ pair }: { readonly pair: Pair | undefined }): ReactElement {
  const workspace = useWorkspace();
  const { clouds, alignments } = workspace;
  return (
    <Step number={1} title="Choose the scans" done={pair !== undefined} current={!pair}>
      {!pair && <p className="muted">The source moves onto the target. They may start in any pose.</p>}
      <div className="fields sides">
        {SIDES.map((side) => {
          const chosen = findCloud(workspace, alignments[`${side}Id`]);
          return (
            <CloudSelect
              key={side}
              title={SIDE_HINTS[side]}
              entries={clouds}
              chosen={chosen}
              onChoose={(id) => chooseSide(side, id)}
            >
              <Swatch color={sideColor(chosen, side)} />
              {SIDE_TITLES[side]}
            </CloudSelect>
          );
        })}
        <IconButton icon={ArrowUpDown} label="Swap source and target" onPress={swapSides} />
      </div>
      {clouds.length < 2 && <AddScans />}
      <TestPairForm />
    </Step>
  );
}

/** Primary once the empty screen, which has its own, has gone. */
export function AddScans(): ReactElement {
  const hasOne = useWorkspace(({ clouds }) => clouds.length === 1);
  return (
    <Button icon={FilePlus2} primary={hasOne} onPress={() => chooseFiles()}>
      Add scans
    </Button>
  );
}

function TestPairForm(): ReactElement {
  const workspace = useWorkspace();
  const [chosenId, setChosenId] = useState<string>();
  const chosen = findCloud(workspace, chosenId) ?? workspace.clouds.at(0);
  return (
    <Fold title="Make a test pair">
      <p className="muted">Two cut and noisy copies of one cloud, whose true pose is known.</p>
      <div className="option">
        <CloudSelect entries={workspace.clouds} chosen={chosen} onChoose={setChosenId}>
          Made from
        </CloudSelect>
      </div>
      <OptionFields job="testPair" />
      <div className="button-row">
        <RunButton
          icon={Shuffle}
          missing={chosen ? undefined : "Add a cloud first."}
          onPress={() => chosen && makeTestPair(chosen)}
        >
          Make the pair
        </RunButton>
      </div>
    </Fold>
  );
}
