import { Download, GraduationCap, Save, Table2, X } from "lucide-react";
import type { ReactElement } from "react";
import { counted } from "../../core/text.ts";
import { trainDetector } from "../../state/discover/detector.ts";
import { discover } from "../../state/discover/discover.ts";
import type { Discovered } from "../../state/discover/discoveries.ts";
import { applyClasses, exportLabelled, exportTable, saveClasses } from "../../state/discover/export.ts";
import { changeDiscoveries, changeSinceDiscovery, entriesOf, isOfScans } from "../../state/discover/scans.ts";
import { useOptions } from "../../state/options.ts";
import { countPoints } from "../../state/prepare/replace.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { ExportFields } from "../library/export-fields.tsx";
import { AddButtons } from "../shared/add-buttons.tsx";
import { Button, IconButton } from "../shared/buttons.tsx";
import { Notice } from "../shared/marks.tsx";
import { RunButton, Step } from "../shared/step.tsx";
import { FirstOptions, MoreOptions } from "./options.tsx";
import { useResult, useTicked } from "./use-scans.ts";
import "./discover.css";

export function DiscoverPanel(): ReactElement {
  const workspace = useWorkspace();
  const ticked = useTicked();
  const result = useResult();
  const change = changeSinceDiscovery(workspace, useOptions());
  const hasScans = ticked.length > 0;
  const isDone = result !== null && change === null;
  const lacking = workspace.clouds.length > 0 ? "Tick a scan in the list first." : "Add a scan first.";
  const missing = hasScans ? undefined : lacking;
  return (
    <ol className="steps discover-panel">
      <Step number={1} title="Add scans" done={hasScans} current={!hasScans}>
        <p className="muted">
          {hasScans
            ? `${counted(ticked.length, "cloud")} ticked, ${counted(countPoints(ticked), "point")}.`
            : "Raw scans of scenes, or one object a file. They need no labels."}
        </p>
        <AddButtons />
      </Step>
      <Step number={2} title="Discover" method="LDA on spin images" done={isDone} current={hasScans && !isDone}>
        <FirstOptions />
        {change && <Notice>{change}</Notice>}
        <div className="button-row">
          <RunButton primary={!isDone} missing={missing} onPress={discover}>
            Discover
          </RunButton>
          {result && hasScans && !isOfScans(result, ticked) && (
            <RunButton onPress={() => applyClasses(result)}>Apply these classes</RunButton>
          )}
        </div>
        <SavedClasses missing={missing} />
        <MoreOptions />
      </Step>
      <Step number={3} title="Use the classes" current={isDone}>
        {result ? (
          <Uses result={result} isCurrent={isDone} />
        ) : (
          <p className="muted">Name and correct them, export them, or train a detector on them.</p>
        )}
      </Step>
    </ol>
  );
}

function SavedClasses({ missing }: { readonly missing?: string }): ReactElement | null {
  const saved = useWorkspace(({ discoveries }) => discoveries.saved);
  if (!saved) return null;
  const { name, classes } = saved;
  const remove = (): void => changeDiscoveries(() => ({ saved: null }), `Remove ${name}`);
  return (
    <section className="saved-classes" aria-label="Saved classes">
      <p className="clipped" title={`${name}: ${classes.names.join(", ")}`}>
        {name} <span className="muted">{counted(classes.names.length, "class", "classes")}</span>
      </p>
      <IconButton icon={X} label={`Remove ${name}`} onPress={remove} />
      <div className="button-row">
        <RunButton missing={missing} onPress={() => applyClasses(saved)}>
          Apply the saved classes
        </RunButton>
      </div>
    </section>
  );
}

function Uses({ result, isCurrent }: { readonly result: Discovered; readonly isCurrent: boolean }): ReactElement {
  const clouds = useWorkspace((workspace) => workspace.clouds);
  const sources = entriesOf(result.inputs, clouds).flatMap((entry) => entry?.cloud ?? []);
  return (
    <>
      <RunButton primary={isCurrent} icon={GraduationCap} onPress={trainDetector}>
        Train a detector
      </RunButton>
      <div className="button-row">
        <RunButton icon={Save} onPress={() => saveClasses(result)}>
          Save classes
        </RunButton>
        <Button icon={Table2} onPress={() => exportTable(result)}>
          Export CSV
        </Button>
      </div>
      <RunButton icon={Download} onPress={() => exportLabelled(result)}>
        Export labelled {sources.length > 1 ? "clouds" : "cloud"}
      </RunButton>
      <ExportFields sources={sources} />
    </>
  );
}
