import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { invert } from "../src/core/cloud/rigid.ts";
import { SHIPPED_NAMES } from "../src/core/neural/names.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";
import { degreesBetween, MOTION, openPair, test } from "./align-app.ts";
import { saveCloud, saveFile } from "./files.ts";
import { withPlainHost } from "./plain-host.ts";

/** The weights among the requested scripts, by name, and "jax-js" for the script that holds that library. */
function networkParts(urls: string[]) {
  const scripts = urls.flatMap((url) => /^http.*\/(assets\/.*\.js)$/.exec(url)?.[1] ?? []);
  const parts = scripts.map((path) =>
    readFileSync(`dist/app/${path}`).includes("jax-js")
      ? "jax-js"
      : SHIPPED_NAMES.find((name) => path.includes(`/${name}-`)),
  );
  return [...new Set(parts.filter(Boolean))].sort();
}

test("DCP loads at first need, says what it used, and shows its embedding and soft matches", async ({
  align,
  context,
  page,
}) => {
  const requested = [];
  context.on("request", (request) => requested.push(request.url()));
  await page.reload();
  await page.getByRole("tab", { name: "Align" }).click();
  await openPair(align, "fgr");
  await expect(align.select("Device")).toBeHidden();
  await align.run("Align", "Fast Global Registration");
  expect(networkParts(requested)).toEqual([]);

  await align.select("Method").selectOption("dcp-v2");
  await expect(page.getByRole("spinbutton", { name: "Go-ICP trimming" })).toBeHidden();
  await align.select("Device").selectOption("wasm");
  await expect(align.results).not.toContainText("other options");
  await align.run("Align", "Aligned DCP-v2");
  await expect(align.results).toContainText(/With shipped weights on Wasm: \d+ points a cloud, \d+ rounds?\./);
  expect(degreesBetween(await align.savedPose(), invert(MOTION))).toBeLessThan(2);
  expect(networkParts(requested)).toEqual(["dcp-v2", "jax-js"]);

  await align.run("Look inside", "Inside DCP-v2");
  await expect(align.pane("Target")).toHaveAttribute("aria-busy", "false");
  const embedding = await align.pane("Target").screenshot();
  await align.pane("Source").click();
  await expect(align.legend("Share of the match")).toBeVisible();
  // The clouds are copies, so a point's best partner is itself.
  await expect(align.results).toContainText(/Best share\d+%.*From the result(0|0\.0\d*|[\d.]+e-\d+)Esc/);
  expect((await align.pane("Target").screenshot()).equals(embedding)).toBe(false);
  await page.getByRole("slider", { name: "Source keypoint" }).press("End");
  await expect(page.getByRole("img", { name: "Marker: Keypoint 256" })).toBeVisible();
  await align.expectAccessible();
  await page.keyboard.press("Escape");
  await expect(align.legend("Share of the match")).toBeHidden();
  await page.keyboard.press("Escape");
  await expect(align.heading).toContainText("Aligned DCP-v2");
});

test("a weights file is used, renamed, stored, exported and removed, and a damaged one is refused", async ({
  align,
  page,
}) => {
  const bytes = readFileSync("public/weights/dcp-v1.safetensors");
  await openPair(align, "icp");
  await align.drop(
    await saveFile("Mine.SAFETENSORS", bytes),
    await saveFile("cut.safetensors", bytes.subarray(0, -100)),
    await saveFile("flipped.safetensors", bytes.with(-5, ~bytes.at(-5))),
  );
  await expect(page.getByRole("alert")).toContainText(/cut\.safetensors: .*flipped\.safetensors: .*damaged/);
  await expect(align.listed("Weights")).toHaveCount(1);
  await expect(align.listed("Scans")).toHaveCount(2);
  await page.getByRole("textbox", { name: "Name of Mine" }).fill("<b>ours");
  await page.keyboard.press("Enter");
  await align.run("Align", "DCP-v1");
  await expect(align.results).toContainText("With weights <b>ours on Wasm");
  await align.fold("Weights and training").click();
  await align.select("DCP-v1").selectOption("Shipped");
  await expect(align.results).toContainText("from other options or weights");
  await align.checkbox("Use <b>ours").check();
  await expect(align.results).not.toContainText("from other options");
  await align.expectAccessible();

  await align.chooseFromMenu("Actions for <b>ours", "Remove");
  await expect(align.listed("Weights")).toHaveCount(0);
  await align.button("Undo: Remove <b>ours").click();
  await align.saved();
  await page.reload();
  await expect(align.checkbox("Use <b>ours")).toBeChecked();
  const project = await align.download(() => align.button("Save project").click());
  await align.startAgain();
  await align.drop(await saveFile(project.name, project.bytes));
  await expect(align.checkbox("Use <b>ours")).toBeChecked();
  const exported = await align.download(() => align.button("Export <b>ours").click());
  expect(exported.name).toMatch(/ours\.safetensors$/);
  expect(exported.bytes.equals(bytes)).toBe(true);
});

test("training draws its curve, and Cancel ends its threads and keeps an epoch to resume after a reload", async ({
  align,
  browser,
  page,
}) => {
  const session = await browser.newBrowserCDPSession();
  const countWorkers = async () =>
    (await session.send("Target.getTargets")).targetInfos.filter(({ type }) => type === "worker").length;
  await align.command("Train a network: PointNetLK");
  await expect(align.button("Fine-tune")).toHaveAccessibleDescription("Add some shapes first.");
  const shapes = [1, 2, 3, 4, 5, 6].map((seed) => generateShape("chair", { seed, points: 300 }));
  await align.drop(...(await Promise.all(shapes.map((shape, index) => saveCloud(`chair-${index}.pcd`, shape)))));
  await align.checkbox("Train on chair-0.pcd").uncheck();
  await align.select("Start from").selectOption("Scratch");
  await page.getByRole("spinbutton", { name: "Epochs" }).fill("4");
  await align.fold("Options").click();
  await expect(align.select("DCP head")).toHaveCount(0);
  await page.getByRole("spinbutton", { name: "Width" }).fill("8");
  const atRest = await countWorkers();

  await align.button("Train").click();
  await expect(align.heading).toContainText(/Training my-pointnetlk \d of 4 epochs/);
  expect(await countWorkers()).toBeGreaterThan(atRest);
  await align.button("Cancel").click();
  await expect(align.heading).toContainText(/Stopped my-pointnetlk \d of 4 epochs/);
  await expect(align.results).toContainText(/Training\s*[\d.]+\s*Validation\s*[\d.]+/);
  await expect.poll(countWorkers).toBe(atRest);
  await align.expectAccessible();
  const stopped = await align.heading.textContent();
  await align.saved();

  await page.reload();
  await expect(align.heading).toHaveText(stopped);
  await align.run("Resume", "Trained my-pointnetlk 4 epochs");
  await expect(page.getByRole("img", { name: "Loss of epochs 1 to 4" })).toBeVisible();
  await align.button("Undo: Training my-pointnetlk").click();
  await expect(align.heading).toHaveText(stopped);
  await align.button("Redo: Training my-pointnetlk").click();

  const { name, bytes } = await align.download(() => align.button("Export the weights").click());
  await align.drop(await saveFile(name, bytes));
  await expect(align.chosen("Start from")).toHaveText("my-pointnetlk.safetensors");
  await page.getByRole("spinbutton", { name: "Epochs" }).fill("1");
  await align.run("Fine-tune", "Trained my-pointnetlk 2 1 epoch");
  await align.button("Use them").click();
  await align.select("Source").selectOption("chair-1.pcd");
  await align.select("Target").selectOption("chair-2.pcd");
  await align.run("Align", "PointNetLK");
  await expect(align.results).toContainText("With weights my-pointnetlk 2 on Wasm");
});

test("a page that is not isolated gives the networks' same poses", async ({ align, page }) => {
  const run = async () => {
    await openPair(align, "dcp-v2");
    await align.run("Align", "DCP-v2");
    return { isolated: await page.evaluate(() => crossOriginIsolated), pose: await align.savedPose() };
  };
  const first = await run();
  await withPlainHost(async (url) => {
    await page.goto(url);
    await page.getByRole("tab", { name: "Align" }).click();
    const second = await run();
    expect([first.isolated, second.isolated]).toEqual([true, false]);
    expect(degreesBetween(first.pose, second.pose)).toBeLessThan(0.01);
  });
});
