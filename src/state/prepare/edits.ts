import type { Cloud } from "../../core/cloud/cloud.ts";
import type { Pose } from "../../core/cloud/pose.ts";
import type { Region } from "../../core/cloud/region.ts";
import { IDENTITY } from "../../core/cloud/rigid.ts";
import type { Unit } from "../../core/cloud/units.ts";
import { defaultVoxel } from "../../core/cloud/voxel-size.ts";
import { InputError } from "../../core/errors.ts";
import { counted, rounded } from "../../core/text.ts";
import type { Work } from "../activity.ts";
import { useOptions } from "../options.ts";
import { useViewSettings } from "../view.ts";
import type { CloudEntry } from "../workspace.ts";
import { type Drafts, NO_REGION, useDrafts } from "./drafts.ts";
import { derivedName } from "./names.ts";
import { type Edit, editClouds, withChosen } from "./replace.ts";

function editChosen(doing: string, edit: (work: Work, entry: CloudEntry) => Promise<Edit>, onDone?: () => void): void {
  withChosen(doing, async (work, entries) => {
    await editClouds(work, entries, (entry) => edit(work, entry));
    onDone?.();
  });
}

export function thinChosen(): void {
  editChosen("Thinning", async (work, { cloud, info }) => {
    const { result } = await work.run("thin", cloud, {
      voxel: defaultVoxel(info.spacing),
      ...useOptions.getState().thin,
    });
    const { voxel } = result.settings;
    if (result.cloud.count < cloud.count) return { clouds: [result.cloud], note: `The voxel size was ${voxel}.` };
    return { note: `no two points share a voxel of ${voxel}. Try ${defaultVoxel(info.spacing)} or more.` };
  });
}

export function cropChosen(region: Region, keep: Drafts["keep"]): void {
  const crop = async (work: Work, { cloud }: CloudEntry): Promise<Edit> => {
    const partOn = async (side: "inside" | "outside"): Promise<Cloud> =>
      (await work.run("crop", { cloud, region }, { keep: side })).result;
    const side = keep === "both" ? "inside" : keep;
    const part = await partOn(side);
    if (part.count === cloud.count) return { note: `every point is ${side} the ${region.kind}.` };
    if (keep !== "both") {
      if (part.count > 0) return { clouds: [part] };
      throw new InputError(
        `Nothing was changed. ${cloud.name} has no points ${side} the ${region.kind}, so none would be left.`,
      );
    }
    if (part.count === 0) return { note: `every point is outside the ${region.kind}.` };
    const rest = { ...(await partOn("outside")), name: derivedName(cloud.name, "outside") };
    return { clouds: [part, rest], note: `${rest.name} has the ${counted(rest.count, "point")} outside.` };
  };
  editChosen(keep === "both" ? "Splitting" : "Cropping", crop, () => useDrafts.setState(NO_REGION));
}

/** The merged cloud takes the first one's place, and the others go. */
export function mergeChosen(): void {
  withChosen("Merging", async (work, entries) => {
    const name = derivedName(entries[0].cloud.name, "merged");
    const { result } = await work.run("join", { name, scans: entries.map(({ cloud }) => ({ cloud, pose: IDENTITY })) });
    await editClouds(work, entries, async (entry) => ({ clouds: entry === entries[0] ? [result] : [] }));
  });
}

export function transformChosen(pose: Pose, onDone: () => void): void {
  editChosen(
    "Transforming",
    async (work, { cloud }) => ({ clouds: [(await work.run("transform", { cloud, pose })).result] }),
    onDone,
  );
}

export function changeUnitsOfChosen(from: Unit, to: Unit, onDone: () => void): void {
  const note = `Converted from ${from} to ${to}.`;
  editChosen(
    "Changing the units of",
    async (work, { cloud }) => ({ clouds: [(await work.run("changeUnits", cloud, { from, to })).result], note }),
    onDone,
  );
}

export function addNormalsToChosen(): void {
  const add = async (work: Work, { cloud }: CloudEntry): Promise<Edit> => {
    const { result } = await work.run("addNormals", cloud, useOptions.getState().addNormals);
    const fitted =
      result.sparse > 0 ? ` The nearest neighbours served for ${counted(result.sparse, "sparse point")}.` : "";
    return { clouds: [result.cloud], note: `The radius was ${rounded(result.settings.normalRadius, 4)}.${fitted}` };
  };
  editChosen("Computing the normals of", add, () => useViewSettings.setState({ coloring: "normal" }));
}

export function flipNormalsOfChosen(): void {
  editChosen("Flipping the normals of", async (work, { cloud }) => ({
    clouds: [(await work.run("flipNormals", cloud)).result],
    note: "The normals face the other way.",
  }));
}
