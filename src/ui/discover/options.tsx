import type { ReactElement } from "react";
import { AXES } from "../../core/cloud/cloud.ts";
import { optionsFor } from "../../state/discover/scans.ts";
import { setOption, useOptions } from "../../state/options.ts";
import { Choice } from "../library/choice.tsx";
import { Check } from "../shared/check.tsx";
import { OptionFields, OptionsForm } from "../shared/options-form.tsx";
import { useResult, useScanLook, useTicked } from "./use-scans.ts";

const FIRST_OPTIONS = ["topics", "segmented", "up"];

const CHOICE_TITLES = {
  "Not set": "Auto",
  lda: "LDA",
  hierarchical: "Clustering",
  average: "Average",
  complete: "Complete",
  single: "Single",
  ward: "Ward",
  combined: "Combined",
  published: "Published",
  both: "Both kinds",
  spin: "Standard",
  "enhanced-spin": "Enhanced",
};

/** What only the user can know. */
export function FirstOptions(): ReactElement {
  const ticked = useTicked();
  const result = useResult();
  const { segmented, up } = optionsFor(ticked, useOptions());
  const { blank } = useScanLook();
  const viewAxis = blank.up.slice(1);
  const lacksGround = segmented || (result?.settings.up === "none" && !result.segmented);
  return (
    <div className="first-options">
      <Check
        title="Tick it for clouds that have been cut out already. Otherwise each is a scene, whose ground and walls go."
        checked={segmented}
        onChange={(checked) => setOption("discover", "segmented", checked)}
      >
        Each cloud is one object
      </Check>
      <OptionFields job="discover" only={["topics"]} used={result?.settings} />
      <Choice
        label="Upright along"
        titles={[
          ["", segmented ? "Not known" : "Auto: ground"],
          ...AXES.map((axis) => [axis, axis.toUpperCase()] as const),
          ["none", "No axis"],
        ]}
        chosen={String(up ?? "")}
        onChoose={(chosen) => setOption("discover", "up", chosen || undefined)}
      />
      {up === undefined && lacksGround && ticked.length > 0 && (
        <p className="up-hint">
          An up axis tells classes apart much better. If the objects stand upright in the view,{" "}
          <button type="button" className="link" onClick={() => setOption("discover", "up", viewAxis.toLowerCase())}>
            use its axis, {viewAxis}
          </button>
          .
        </p>
      )}
    </div>
  );
}

export function MoreOptions(): ReactElement {
  const { segmented } = optionsFor(useTicked(), useOptions());
  const omit = [...FIRST_OPTIONS, ...(segmented ? ["backgroundDistance", "gap"] : [])];
  const used = useResult()?.settings;
  return <OptionsForm job="discover" title="Options" omit={omit} used={used} choiceTitles={CHOICE_TITLES} />;
}
