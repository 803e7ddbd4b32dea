import { expect } from "@playwright/test";
import config from "../playwright.config.ts";
import { generateCompletionExample } from "../src/core/completion/example.ts";
import { degreesBetween, openPair, test } from "./align-app.ts";
import { saveCloud } from "./files.ts";

// Without a graphics card, this gives WebGPU a software adapter.
const { launchOptions } = config.use;
test.use({ launchOptions: { ...launchOptions, args: [...launchOptions.args, "--enable-unsafe-webgpu"] } });

for (const [method, title] of [
  ["dcp-v2", "DCP-v2"],
  ["pointnetlk", "PointNetLK"],
]) {
  test(`${title} finds the same pose on WebGPU and Wasm, and takes no software adapter by itself`, async ({
    align,
    page,
  }) => {
    const isSoftware = await page.evaluate(async () => (await navigator.gpu.requestAdapter()).info.isFallbackAdapter);
    await openPair(align, method);
    const poseOn = async (device: string, used: string) => {
      await align.select("Device").selectOption({ label: device });
      await align.run("Align", title);
      await expect(align.results).toContainText(`weights on ${used}:`);
      return align.savedPose();
    };
    await poseOn("Automatic", isSoftware ? "Wasm" : "WebGPU");
    expect(degreesBetween(await poseOn("WebGPU", "WebGPU"), await poseOn("Wasm", "Wasm"))).toBeLessThan(0.02);
  });
}

test("3D ShapeNets gives the same classes on WebGPU and Wasm", async ({ align: app, page }) => {
  await page.getByRole("tab", { name: "Complete" }).click();
  await app.fold("Options").click();
  for (const name of ["Chains", "Rounds"]) await page.getByRole("spinbutton", { name }).fill("1");
  await app.drop(await saveCloud("chair.pcd", generateCompletionExample(1).scan));
  await expect(app.heading).toContainText("from 1 view");
  const classesOn = async (device: string) => {
    await app.select("Device").selectOption(device);
    await expect(app.results).toContainText("Press Complete to renew it");
    await app.button("Complete").click();
    await expect(app.heading).toContainText("from 1 view");
    await app.idle();
    await expect(app.results).not.toContainText("Press Complete to renew it");
    return page.getByRole("list", { name: "Class probabilities" }).getByRole("listitem").first().innerText();
  };
  expect(await classesOn("webgpu")).toBe(await classesOn("wasm"));
});
