import { FolderOpen, GraduationCap } from "lucide-react";
import type { ReactElement } from "react";
import { chosenEntry, entriesOf, kindsFor, NETWORK_KINDS, type NetworkKind } from "../../state/learning/learning.ts";
import { openTraining } from "../../state/learning/panel.ts";
import { chooseWeights } from "../../state/learning/weights.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { Choice } from "../library/choice.tsx";
import { Button } from "../shared/buttons.tsx";
import { Fold } from "../shared/fold.tsx";
import { chooseFiles } from "../shared/incoming-files.ts";

/** Which weights each of a task's networks runs with, and the ways to get others. `kind` is the one to train. */
export function WeightsFold({ kind }: { readonly kind: NetworkKind }): ReactElement {
  const learning = useWorkspace((workspace) => workspace.learning);
  const kinds = kindsFor(NETWORK_KINDS[kind].task);
  const own = kinds.filter((each) => chosenEntry(learning, each)).length;
  return (
    <Fold title="Weights and training" status={own > 0 ? "your own" : "shipped"}>
      {kinds.map((each) => (
        <Choice
          key={each}
          label={NETWORK_KINDS[each].title}
          titles={[["", "Shipped"], ...entriesOf(learning, each).map(({ id, weights }) => [id, weights.name] as const)]}
          chosen={chosenEntry(learning, each)?.id ?? ""}
          onChoose={(id) => chooseWeights(each, id || undefined)}
        />
      ))}
      <div className="button-row">
        <Button icon={FolderOpen} aria-label="Open weights" onPress={() => chooseFiles()}>
          Open…
        </Button>
        <Button icon={GraduationCap} onPress={() => openTraining(kind)}>
          Train…
        </Button>
      </div>
    </Fold>
  );
}
