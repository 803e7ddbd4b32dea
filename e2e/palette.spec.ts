import { expect } from "@playwright/test";
import { test } from "./app.ts";
import { saveExamples, saveFile } from "./files.ts";

test("the palette finds commands, says why one cannot run, and runs them by keyboard", async ({ app, page }) => {
  await app.button("Commands").click();
  const search = page.getByRole("combobox", { name: "Find a command" });
  await expect(search).toBeFocused();
  await app.expectAccessibleInBothThemes();
  await search.fill("find obj");
  const findObjects = page.getByRole("option", { name: "Find objects Train" });
  await expect(findObjects).toBeDisabled();
  await expect(findObjects).toContainText("Train a model first.");
  await search.fill("no such thing");
  await expect(page.getByText("No command matches.")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(app.button("Commands")).toBeFocused();

  await app.drop(...(await saveExamples()));
  await expect(app.listed("Training examples")).toHaveCount(6);
  await page.keyboard.press("4");
  await expect(page.getByRole("tab", { name: "Align" })).toHaveAttribute("aria-selected", "true");
  await app.command("train");
  await expect(app.listed("Models")).toHaveCount(1);
  await app.command("color height");
  await expect(app.legend("Height")).toBeVisible();
  await app.command("undo");
  await expect(app.listed("Models")).toHaveCount(0);

  await app.button("Mouse and keyboard").click();
  await expect(page.getByRole("dialog")).toContainText(/Save project(Ctrl\+|⌘)S/);
});

test("the top bar fits a narrow window, and a message leaves the legend clear", async ({ app, page }) => {
  await app.drop((await saveExamples())[0]);
  await page.getByRole("combobox", { name: "Colour by" }).selectOption("Height");
  await app.drop(await saveFile("empty.pcd", ""));
  const [message, legend] = [await page.locator(".messages").boundingBox(), await app.legend("Height").boundingBox()];
  expect(message.x + message.width).toBeLessThan(legend.x);

  await page.setViewportSize({ width: 820, height: 600 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(820);
});
