import { expect, test } from "vitest";
import { boundsOf, createCloud } from "../src/core/cloud/cloud.ts";
import { load, putCloud, run, runJson } from "./command.ts";
import { scatter } from "./shapes.ts";

test("convert crops to a box and removes strays", async () => {
  const sheet = scatter(2501, (_, index) => (index < 2500 ? [index % 50, Math.floor(index / 50), 0] : [5, 5, 30]));
  await putCloud("sheet.pcd", createCloud("sheet", sheet));
  expect(runJson("convert sheet.pcd part.pcd --crop -inf,-inf,-1,9.5,inf,inf").lines[0].points).toBe(501);
  expect(run("convert part.pcd clean.pcd --remove-outliers").status).toBe(0);
  expect(boundsOf((await load("clean.pcd")).positions)).toEqual({ min: [0, 0, 0], max: [9, 49, 0] });

  expect(runJson("convert sheet.pcd none.pcd --crop 60,0,0,70,9,9").lines[0].error).toContain("no points inside");
  expect(run("convert sheet.pcd none.pcd --crop 1,2,3").status).toBe(2);
});
