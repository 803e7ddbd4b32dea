import { CopyPlus } from "lucide-react";
import type { ReactElement } from "react";
import { toggled } from "../../state/align/display.ts";
import { chooseClouds } from "../../state/prepare/chosen.ts";
import { duplicateCloud } from "../../state/prepare/names.ts";
import { showOnly, updateClouds, useWorkspace } from "../../state/workspace.ts";
import { CloudRow } from "../library/cloud-row.tsx";
import { LongList } from "../library/long-list.tsx";
import { TickedList } from "../library/ticked-list.tsx";
import { useChosen } from "./use-chosen.ts";
import { useCloudColor } from "./use-cloud-color.ts";

/** Every cloud of the workspace, with a tick on those that an edit applies to. */
export function CloudList(): ReactElement {
  const clouds = useWorkspace((workspace) => workspace.clouds);
  const chosenIds = useChosen().map(({ id }) => id);
  const colorOf = useCloudColor();
  const tickAll = (isTicked: boolean): void => chooseClouds(isTicked ? clouds.map(({ id }) => id) : []);
  return (
    <TickedList title="Clouds" count={clouds.length} ticked={chosenIds.length} onTickAll={tickAll}>
      <LongList items={clouds}>
        {(entry) => {
          const { id, visible, cloud } = entry;
          return (
            <CloudRow
              key={id}
              entry={entry}
              color={colorOf(entry)}
              isCurrent={chosenIds.includes(id)}
              tick={
                <input
                  type="checkbox"
                  aria-label={`Work on ${cloud.name}`}
                  checked={chosenIds.includes(id)}
                  onChange={() => chooseClouds(toggled(chosenIds, id))}
                />
              }
              visibility={{ visible, toggle: () => updateClouds([id], { visible: !visible }) }}
              onShowAlone={() => {
                showOnly([id]);
                chooseClouds([id]);
              }}
              actions={[{ label: "Duplicate", icon: CopyPlus, run: () => duplicateCloud(id) }]}
            />
          );
        }}
      </LongList>
    </TickedList>
  );
}
