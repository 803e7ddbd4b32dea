import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { distance, findField, pointAt } from "../../core/cloud/cloud.ts";
import { fromStoredForm, parseManifest } from "../../core/project/stored-form.ts";
import { runJob } from "../../jobs/jobs.ts";
import { activePair } from "../align/pair.ts";
import { snapshotFrom } from "../history/snapshot.ts";
import { activeModel, activeSearch, newId, useWorkspace } from "../workspace.ts";

// The file stands for users' projects and autosaves, and is never regenerated. If this fails, add a migration.
test("a project of version 1 opens whole, and its content can still be worked with", async () => {
  const data = new Blob([readFileSync("test/fixtures/version-1.psproject")]);
  const { manifest, arrays } = (await runJob("openProject", { name: "version-1.psproject", data })).result;
  const { workspace, options, task, view, cameras } = snapshotFrom(fromStoredForm(parseManifest(manifest), arrays));
  expect({ options, task, view, cameras }).toMatchObject({
    options: { train: { words: 16 } },
    task: "detect",
    view: { coloring: "height", pointScale: 0.5 },
    cameras: { detect: { position: [1, 2, 3] } },
  });

  const [horse, giraffe, savanna, survey, wedge] = workspace.clouds;
  expect(workspace.clouds.map(({ cloud }) => cloud.count)).toEqual([300, 300, 300, 20, 100]);
  expect(workspace.clouds.map(({ id }) => id)).not.toContain(newId());
  expect(horse).toMatchObject({ role: "training", className: "horse", color: "#336699" });
  expect(pointAt(savanna.cloud, 0)).toEqual([701362.8634639785, 4485513.494787639, 251.1904797554016]);
  expect(findField(savanna.cloud, "time").values[1]).toBe(2n ** 63n + 1n);
  expect(findField(savanna.cloud, "intensity").values[0]).toBeNaN();
  expect(savanna.normals).toHaveLength(900);
  expect(wedge.cloud.mesh).toEqual({ vertices: 4, faces: 2 });
  const las = (await runJob("write", { name: "survey.las", cloud: survey.cloud })).result;
  expect((await runJob("read", { name: "survey.las", data: las })).result.las.system.code).toBe(25832);

  expect(workspace.models.map(({ model }) => model.settings.method)).toEqual(["pcl", "ism"]);
  expect(activeSearch(workspace).model).toBe(activeModel(workspace));
  for (const { id, cloud } of [horse, savanna]) {
    const { model, result } = workspace.searches[id];
    const [again] = (await runJob("detect", { model: model.model, scene: cloud })).result.peaks;
    expect(again.class).toBe(result.peaks[0].class);
    expect(distance(again.center, result.peaks[0].center)).toBeLessThan(0.2);
  }

  const { source, result, truth, picks, comparison } = activePair(workspace);
  expect([source, result.verdict, picks.length, comparison.length]).toEqual([giraffe, "aligned", 2, 2]);
  expect(result.targetFromSource[1][3]).toBeCloseTo(truth[1][3], 1);
  expect(result.distances).toHaveLength(300);
  expect(workspace.alignments.merge.inputs.map(({ name }) => name)).toEqual([
    "savanna.pcd",
    "horse.pcd",
    "giraffe.pcd",
  ]);
});

test("content that lacks members gets their initial values", () => {
  const { workspace, view } = snapshotFrom({ workspace: { clouds: [], alignments: {} }, view: { pointScale: 2 } });
  expect(workspace).toEqual(useWorkspace.getInitialState());
  expect(view).toMatchObject({ pointScale: 2, eyeDome: true });
});
