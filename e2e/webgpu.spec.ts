import { expect } from "@playwright/test";
import config from "../playwright.config.ts";
import { degreesBetween, openPair, test } from "./align-app.ts";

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
