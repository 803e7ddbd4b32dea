import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { test as base, expect, type Page } from "@playwright/test";

/** The page as a user works it. */
export class App {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  get view() {
    return this.page.getByRole("application", { name: "3D view" });
  }

  get results() {
    return this.page.getByRole("region", { name: "Results" });
  }

  get peakRows() {
    return this.page.getByRole("grid", { name: "Peaks" }).locator("tbody").getByRole("row");
  }

  get emptyScreen() {
    return this.page.getByRole("region", { name: "Start", exact: true });
  }

  get markers() {
    return this.page.getByRole("button", { name: /^Marker: / });
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  listed(
    list:
      | "Scenes"
      | "Models"
      | "Training examples"
      | "Test clouds"
      | "Background"
      | "Scans"
      | "Weights"
      | "Shapes"
      | "Clouds",
  ) {
    return this.page.getByRole("region", { name: list, exact: true }).getByRole("listitem");
  }

  legend(title: string) {
    return this.page.getByRole("img", { name: `Legend: ${title}` });
  }

  /** Drags files and folders from the disk onto the page, through the browser's own input. */
  async drop(...files: string[]) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await session.send("Input.dispatchDragEvent", { type, x: 640, y: 300, data });
    }
    await session.detach();
  }

  async choose(button: string, files: string | string[]) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button(button).click()]);
    await chooser.setFiles(files);
  }

  async idle() {
    await expect(this.page.getByRole("progressbar")).toHaveCount(0);
  }

  /** Waits until the work has ended and is stored in the browser. */
  async saved() {
    await this.idle();
    await expect(this.button("Saved")).toBeVisible();
  }

  async startAgain() {
    await this.chooseFromMenu("Start again", "Remove all clouds and models");
    await expect(this.emptyScreen).toBeVisible();
  }

  /** Runs the best match for `query` through the palette. */
  async command(query: string) {
    await this.page.keyboard.press("ControlOrMeta+k");
    await this.page.getByRole("combobox", { name: "Find a command" }).pressSequentially(query);
    await expect(this.page.getByRole("dialog").getByRole("option").first()).toHaveAttribute("data-focused", "true");
    await this.page.keyboard.press("Enter");
    await expect(this.page.getByRole("dialog", { name: "Commands" })).toBeHidden();
  }

  /** Opens the app once more in the same browser. */
  async newTab(address = this.page.url()) {
    const page = await this.page.context().newPage();
    await page.goto(address);
    await page.getByRole("main").waitFor();
    return new App(page);
  }

  async trainOn(...files: string[]) {
    await this.drop(...files);
    await this.button("Train").click();
    await expect(this.listed("Models")).toHaveCount(1);
    await this.idle();
  }

  /** Drops a scene, and waits for its result. */
  async search(file: string) {
    await this.drop(file);
    await expect(this.results.getByRole("heading")).toContainText(file.split(/[\\/]/).at(-1));
    // The table's code is fetched when it is first needed.
    if (await this.results.getByRole("heading", { name: /^\d+ objects? found/ }).isVisible()) {
      await this.peakRows.first().waitFor();
    }
  }

  /** Presses a class's chip, or any other choice among a few. */
  async pick(name: string) {
    await this.page.getByRole("radio", { name, exact: true }).click();
  }

  /** How often a job has run since the page was loaded. */
  runsOf(job: string) {
    return this.page.evaluate((name) => performance.getEntriesByName(`job:${name}`).length, job);
  }

  async chooseFromMenu(button: string, item: string) {
    await this.button(button).click();
    await this.page.getByRole("menuitem", { name: item }).click();
  }

  /** Clicks down the middle of the view until a point is hit, and gives the panel that describes it. */
  async clickSomePoint() {
    const inspector = this.page.getByRole("region", { name: "Point" });
    const { x, y, width, height } = await this.view.boundingBox();
    for (let share = 0.7; share > 0.3 && !(await inspector.isVisible()); share -= 0.03) {
      await this.page.mouse.click(x + width / 2, y + height * share);
    }
    await expect(inspector).toBeVisible();
    return inspector;
  }

  async download(press: () => Promise<void>) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), press()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  export(item: string) {
    return this.download(() => this.chooseFromMenu("Export", item));
  }

  async detections() {
    return JSON.parse((await this.export("Detections as JSON")).bytes.toString()).detections;
  }

  async picture() {
    return (await this.download(() => this.button("Save picture").click())).bytes;
  }

  /** The number of a PNG's pixels that are close to each colour. */
  countPixels(png: Buffer, ...colors: number[][]) {
    return this.page.evaluate(
      async ([base64, colors]) => {
        const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
        context.drawImage(image, 0, 0);
        const { data } = context.getImageData(0, 0, image.width, image.height);
        return colors.map((color) => {
          let count = 0;
          for (let at = 0; at < data.length; at += 4) {
            if (color.every((value, channel) => Math.abs(data[at + channel] - value) < 24)) count++;
          }
          return count;
        });
      },
      [png.toString("base64"), colors] as const,
    );
  }

  async expectAccessible() {
    await this.page.evaluate(await readFile(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
    const { violations } = await this.page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  }

  async expectAccessibleInBothThemes() {
    for (const colorScheme of ["dark", "light"] as const) {
      await this.page.emulateMedia({ colorScheme });
      await expect(this.page.locator("html")).toHaveAttribute("data-theme", colorScheme);
      await this.expectAccessible();
    }
  }
}

/** Every test fails on a console error, an uncaught exception or a request that leaves the page's origin. */
export const test = base.extend<{ app: App }>({
  app: async ({ page }, use) => {
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("request", (request) => {
      const { origin, protocol } = new URL(request.url());
      if (request.isNavigationRequest() || protocol === "data:") return;
      if (origin !== new URL(page.url()).origin) problems.push(`Request to ${request.url()}`);
    });
    await page.goto("./");
    const app = new App(page);
    await app.emptyScreen.waitFor();
    await use(app);
    expect(problems).toEqual([]);
  },
});
