import { expect } from "@playwright/test";
import { boundsOf, createCloud, distance, fileCoordinates } from "../src/core/cloud/cloud.ts";
import { transformPoint } from "../src/core/cloud/pose.ts";
import { compose, rotation, translation } from "../src/core/cloud/rigid.ts";
import { generateCompletionExample } from "../src/core/completion/example.ts";
import { readCloud } from "../src/core/formats/formats.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";
import { AlignApp, saveMoved } from "./align-app.ts";
import { test as base } from "./app.ts";
import { saveCloud, saveFile } from "./files.ts";

const test = base.extend<{ complete: AlignApp }>({
  complete: async ({ app, page }, use) => {
    await page.getByRole("tab", { name: "Complete" }).click();
    await use(new AlignApp(app.page));
  },
});

const read = ({ name, bytes }) => readCloud(name, new Blob([bytes]));
const inferredCells = async (app) =>
  Number(/([\d,]+) cells inferred/.exec(await app.results.innerText())[1].replace(",", ""));
const saveShape = (name, kind, seed) => saveCloud(name, generateShape(kind, { seed, points: 2000 }));

test("the example is completed, planned, scanned again and stored", async ({ complete, page }) => {
  await expect(complete.button("Complete")).toHaveAccessibleDescription("Add a scan first.");
  await page.getByRole("tab", { name: "Detect" }).click();
  await page.getByRole("button", { name: "Try an example: complete" }).click();
  await expect(complete.heading).toContainText(/^chair, \d+% from 1 view/);
  await expect(page.getByRole("list", { name: "Class probabilities" })).toContainText("none of these");
  await expect(complete.pane("Completed")).toHaveAttribute("aria-busy", "false");
  const picture = await complete.pane("Completed").screenshot();
  expect(Math.min(...(await complete.countPixels(picture, [200, 138, 0], [75, 157, 203])))).toBeGreaterThan(300);
  await complete.expectAccessible();

  const cells = await inferredCells(complete);
  await page.getByRole("slider", { name: "Threshold" }).fill("90");
  expect(await inferredCells(complete)).toBeLessThan(cells);
  await complete.pick("Alternatives");
  await page.getByRole("button", { name: /^3\s+\w+$/ }).click();
  await expect(complete.chosen("Completion")).toContainText("Completion 3");
  expect((await complete.export("Mesh as OBJ")).name).toBe("Scan of chair-completed-3-mesh.obj");

  await complete.fold("Other clouds").click();
  await page.getByRole("spinbutton", { name: "Candidates" }).fill("4");
  await complete.button("Plan the next view").click();
  await expect(complete.rows("Candidate views")).toHaveCount(4);
  await complete.rows("Candidate views").nth(1).click();
  await expect(page.getByRole("img", { name: "Marker: Candidate 2" })).toBeVisible();
  await complete.expectAccessible();
  await complete.run("Scan from candidate 2", "from 2 views");
  await expect(complete.results).toContainText(/Uncertainty[\d.]+ → [\d.]+ bits/);

  const project = await complete.download(() => complete.button("Save project").click());
  await page.getByRole("button", { name: "Undo: Scanning" }).click();
  await expect(complete.heading).toContainText("from 1 view");
  await expect(complete.listed("Clouds")).toHaveCount(2);
  await complete.drop(await saveFile(project.name, project.bytes));
  await expect(complete.heading).toContainText("from 2 views");
  await complete.saved();
  await page.reload();
  await complete.run("Leave out chair-view", "from 1 view");
});

test("a dropped scan takes another up axis and viewpoint, and exports in its own coordinates", async ({
  complete,
  page,
}) => {
  const { scan, whole } = generateCompletionExample(2);
  const withYUp = compose(translation([701362, 4485513, 250]), rotation([-Math.PI / 2, 0, 0]));
  await complete.drop(await saveMoved("survey.ply", scan, withYUp));
  await expect(complete.heading).toContainText("from 1 view");
  const views = page.getByRole("list", { name: "Views" });
  await expect(views).toContainText(/estimated|from the file/);
  await complete.select("Its up axis").selectOption("+Y");
  await expect(complete.results).toContainText("This result is from other views, options or weights");
  await complete.button("Change the viewpoint of survey.ply").click();
  for (const [axis, value] of transformPoint(withYUp, scan.viewpoint.position).entries()) {
    await page.getByRole("spinbutton", { name: "XYZ"[axis], exact: true }).fill(String(value));
  }
  await complete.expectAccessible();
  await complete.button("Use these").click();
  await expect(complete.results).not.toContainText("other views");
  await expect(complete.heading).toContainText(/^chair, \d+% from/);
  await expect(views).toContainText("yours");

  const middleOf = ({ min, max }) => min.map((low, axis) => (low + max[axis]) / 2);
  const middle = transformPoint(withYUp, middleOf(boundsOf(fileCoordinates(whole))));
  for (const item of ["Points as PLY", "Mesh as PLY"]) {
    const exported = await read(await complete.export(item));
    expect(distance(middleOf(boundsOf(fileCoordinates(exported))), middle)).toBeLessThan(0.1);
  }

  await complete.drop(await saveCloud("speck.pcd", createCloud("", Float32Array.of(0, 0, 0, 1, 1, 1))));
  await expect(page.getByRole("alert")).toContainText("speck.pcd");
  await complete.button("survey.ply").click();
  await expect(complete.heading).toContainText(/^chair/);
});

test("whole shapes are classified, ranked and scanned from the camera, and a class is sampled", async ({
  complete,
  page,
}) => {
  await complete.pick("Sample");
  await complete.select("Class").selectOption("table");
  await complete.fold("Options").click();
  await page.getByRole("spinbutton", { name: "Count" }).fill("2");
  await complete.run("Sample", "2 samples of table");
  await complete.expectAccessible();
  expect((await complete.export("Points as PLY")).name).toBe("table-sample-1.ply");

  await complete.pick("Classify");
  await complete.drop(
    await saveShape("a.pcd", "chair", 1),
    await saveShape("b.pcd", "horse", 1),
    await saveShape("c.pcd", "chair", 2),
  );
  await expect(complete.listed("Clouds")).toHaveCount(3);
  await complete.run("Find similar", /^chair, \d+% a\.pcd/);
  await expect(complete.rows("Similar shapes")).toHaveText([/^c\.pcdchair/, /^b\.pcd/]);
  await complete.expectAccessible();

  await complete.pick("Complete");
  await expect(complete.view).toHaveAttribute("aria-busy", "false");
  await complete.run("Scan from here", "from 1 view");
  await expect(complete.chosen("Scan")).toHaveText("a-view.pcd");
  await expect(complete.listed("Clouds").first()).toContainText("Whole model");
});

test("3D ShapeNets is trained on the user's classes, stage by stage, and then knows those", async ({
  complete,
  page,
}) => {
  await complete.command("Train a network: 3D");
  await complete.drop(await saveShape("chair_1.pcd", "chair", 1), await saveShape("horse_1.pcd", "horse", 1));
  await page.getByRole("textbox", { name: "Class of horse_1.pcd" }).fill("pony");
  await complete.select("Start from").selectOption("Scratch");
  await page.getByRole("spinbutton", { name: "Epochs" }).fill("1");
  await complete.fold("Options").click();
  await page.getByRole("spinbutton", { name: "Batches" }).fill("1");
  await page.getByRole("spinbutton", { name: "Width" }).fill("4");
  await complete.run("Train", "Trained my-shapenets");
  await complete.select("Stage").selectOption({ index: 1 });
  await expect(page.getByRole("img", { name: "Loss of epochs 1 to 1" })).toBeVisible();
  await complete.expectAccessible();

  await complete.button("Use them").click();
  await complete.command("Classify a whole shape");
  await expect(page.getByRole("list", { name: "Class probabilities" }).getByRole("listitem")).toHaveCount(3);
  await expect(complete.results).toContainText("pony");
});
