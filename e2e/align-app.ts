import { expect } from "@playwright/test";
import { type Cloud, createCloud, fileCoordinates } from "../src/core/cloud/cloud.ts";
import { type Pose, transformCloud } from "../src/core/cloud/pose.ts";
import { compose, poseDifference, rotation, translation } from "../src/core/cloud/rigid.ts";
import { poseFromText } from "../src/core/formats/pose-file.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";
import { App, test as base } from "./app.ts";
import { saveCloud } from "./files.ts";

/** The Align tab as a user works it. */
export class AlignApp extends App {
  get heading() {
    return this.results.getByRole("heading");
  }

  rows(table: string) {
    return this.page.getByRole("grid", { name: table }).locator("tbody").getByRole("row");
  }

  pane(title: string) {
    return this.page.getByRole("application", { name: `3D view: ${title}` });
  }

  checkbox(name: string) {
    return this.page.getByRole("checkbox", { name, exact: true });
  }

  fold(title: string) {
    return this.page.locator("summary", { hasText: title });
  }

  chosen(side: string) {
    return this.select(side).locator("option:checked");
  }

  select(name: string) {
    return this.page.getByRole("combobox", { name, exact: true });
  }

  /** Presses a button that starts a job, and waits for the heading of its result. */
  async run(button: string, heading: string | RegExp) {
    await this.idle();
    await this.button(button).click();
    await expect(this.heading).toContainText(heading);
    await this.idle();
  }

  async savedPose() {
    const { name, bytes } = await this.download(() => this.button("Save the matrix").click());
    return poseFromText(name, bytes.toString());
  }

  async paste(text: string, button: string) {
    await this.page.getByRole("textbox", { name: "Paste a matrix" }).fill(text);
    await this.button(button).click();
  }

  async dragFromMiddle(view, right: number, down: number) {
    const { x, y, width, height } = await view.boundingBox();
    await this.page.mouse.move(x + width / 2, y + height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 2 });
    await this.page.mouse.up();
  }
}

export const test = base.extend<{ align: AlignApp }>({
  align: async ({ app, page }, use) => {
    await page.getByRole("tab", { name: "Align" }).click();
    await use(new AlignApp(app.page));
  },
});

/** Saves a cloud moved by a pose, with every digit. */
export function saveMoved(name: string, cloud: Cloud, pose: Pose) {
  return saveCloud(name, transformCloud(createCloud(name, Float64Array.from(fileCoordinates(cloud))), pose));
}

export const MOTION = compose(translation([0.3, -0.2, 0.1]), rotation([0.2, 0.3, -0.2]));

/** Drops a small cloud and its copy moved by `MOTION`, and chooses a method. */
export async function openPair(align, method: string) {
  const cloud = generateShape("elephant", { seed: 1, points: 1500 });
  await align.drop(await saveMoved("source.pcd", cloud, MOTION), await saveCloud("target.pcd", cloud));
  await align.fold("Options").click();
  await align.select("Method").selectOption(method);
}

export const degreesBetween = (a, b) => poseDifference(a, b, [0, 0, 0]).degrees;
