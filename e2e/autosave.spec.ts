import { once } from "node:events";
import { createServer } from "node:http";
import { expect } from "@playwright/test";
import sirv from "sirv";
import { createCloud } from "../src/core/cloud/cloud.ts";
import { createRandom } from "../src/core/random.ts";
import { App, test } from "./app.ts";
import { saveCloud, saveExamples, saveScene } from "./files.ts";

/** Random coordinates, which the browser cannot compress: 12 bytes a point. */
function saveNoise(name: string, points: number) {
  const random = createRandom(points);
  return saveCloud(
    name,
    createCloud(
      name,
      new Float32Array(3 * points).map(() => random()),
    ),
  );
}

const saveSmall = () =>
  Promise.all(["one", "two", "three"].map((name, index) => saveNoise(`${name}.pcd`, 100 + index)));

const names = (app: App) => app.listed("Training examples").locator(".row-name");

/** Runs `use` on the app's stores, in the page. */
function inStorage(app: App, use: (stores: { workspaces: IDBObjectStore; slices: IDBObjectStore }) => IDBRequest) {
  return app.page.evaluate(`new Promise((resolve) => {
    indexedDB.open("pointsight /").onsuccess = ({ target: { result: database } }) => {
      const transaction = database.transaction(["workspaces", "slices"], "readwrite");
      const request = (${use})({ workspaces: transaction.objectStore("workspaces"), slices: transaction.objectStore("slices") });
      transaction.oncomplete = () => resolve(request.result);
      database.close();
    };
  })`);
}

const sliceKeys = (app: App) => inStorage(app, ({ slices }) => slices.getAllKeys());

async function crash({ page }: App) {
  const session = await page.context().newCDPSession(page);
  session.send("Page.crash").catch(() => {});
  await page.waitForEvent("crash");
}

test("a reload restores the clouds, the model, the results, the alignment and the camera", async ({ app, page }) => {
  await app.trainOn(...(await saveExamples()));
  await app.search((await saveScene()).path);
  const detections = await app.detections();
  const framed = await app.markers.first().boundingBox();
  for (const key of ["Shift+ArrowLeft", "Shift+ArrowLeft", "ArrowUp"]) await app.view.press(key);
  await app.picture();
  const moved = await app.markers.first().boundingBox();
  expect(moved).not.toEqual(framed);
  await app.command("example align");
  await expect(app.results.getByRole("heading")).toContainText("Aligned");
  await app.saved();
  const [aligned, keys] = [await app.results.textContent(), await sliceKeys(app)];

  await page.addInitScript(() =>
    new MutationObserver(() => {
      globalThis.hasFlashed ||= document.querySelector(".welcome") !== null;
    }).observe(document, { childList: true, subtree: true }),
  );
  await page.reload();
  await expect(app.results).toHaveText(aligned);
  await expect(app.button("Undo")).toBeDisabled();
  await page.getByRole("tab", { name: "Detect" }).click();
  expect(await app.detections()).toEqual(detections);
  expect((await app.markers.first().boundingBox()).x).toBeCloseTo(moved.x, 0);
  expect(await page.evaluate(() => globalThis.hasFlashed)).toBe(false);
  await app.saved();
  expect(await sliceKeys(app)).toEqual(keys);

  await app.startAgain();
  await expect.poll(() => sliceKeys(app)).toEqual([]);
  expect(await inStorage(app, ({ workspaces }) => workspaces.count())).toBe(0);
});

test("a page killed while saving leaves the last good state, and a drop during the restore is kept", async ({
  app,
}) => {
  const [first, second] = await saveSmall();
  await app.drop(first);
  await app.saved();
  const keys = await sliceKeys(app);
  // The slices of the next cloud are stored, and the record that would refer to them never is.
  await app.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      if (this.name === "workspaces") throw new Error("stopped");
      return put.apply(this, values);
    };
  });
  await app.drop(second);
  await expect(app.button("Not saved")).toBeVisible();
  expect((await sliceKeys(app)).length).toBeGreaterThan(keys.length);
  const address = app.page.url();
  await crash(app);

  const next = await app.newTab(address);
  await expect(names(next)).toHaveText(["one.pcd"]);
  await expect.poll(() => sliceKeys(next)).toEqual(keys);

  // A transaction that never ends keeps the reloaded page at the start of its restore.
  const other = await next.page.context().newPage();
  await other.goto(`${address}icon.svg`);
  await other.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open("pointsight /").onsuccess = ({ target: { result: database } }) => {
          const store = database.transaction("workspaces", "readwrite").objectStore("workspaces");
          const keepBusy = () => resolve(Object.assign(store.count(), { onsuccess: keepBusy }).readyState);
          keepBusy();
        };
      }),
  );
  await next.page.reload();
  await expect(next.page.getByRole("status")).toContainText("Restoring your work");
  await next.drop(second);
  await other.close();
  await expect(names(next)).toHaveText(["one.pcd", "two.pcd"]);
});

test("a workspace that keeps crashing the tab, or is from a newer release, stays in the list", async ({ app }) => {
  await app.drop((await saveSmall())[0]);
  await app.saved();
  const address = app.page.url();
  let tab = app;
  for (let restores = 0; restores < 3; restores++) {
    await expect(names(tab)).toHaveCount(1);
    await crash(tab);
    tab = await app.newTab(address);
  }
  await expect(tab.page.getByRole("alert")).toContainText("the page stopped");
  await tab.button("Saved workspaces").click();
  await tab.button("Open one.pcd").click();
  await expect(names(tab)).toHaveCount(1);
  await tab.saved();

  const editor = await tab.newTab();
  await tab.page.goto("about:blank");
  await inStorage(editor, ({ workspaces }) => {
    const request = workspaces.getAll();
    request.onsuccess = () => {
      const [record] = request.result;
      workspaces.put({ ...record, manifest: record.manifest.replace('"version":1', '"version":999') });
    };
    return request;
  });
  const stored = () => inStorage(editor, ({ workspaces }) => workspaces.getAll());
  const [newer] = await stored();
  await editor.page.reload();
  await expect(editor.page.getByRole("alert")).toContainText("format version 999");
  await editor.drop((await saveSmall())[1]);
  await editor.saved();
  expect(await stored()).toContainEqual(newer);
});

test("each tab keeps its own work, and what is left behind can be opened or deleted", async ({ app, page }) => {
  const [first, second, third] = await saveSmall();
  await app.drop(first);
  await app.saved();
  const other = await app.newTab();
  await expect(other.emptyScreen).toBeVisible();
  await other.drop(second);
  await other.saved();
  // Like a duplicated tab, one that a page opens gets a copy of its session storage.
  const [copy] = await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void open(location.href))]);
  const duplicate = new App(copy);
  await expect(duplicate.emptyScreen).toBeVisible();
  await duplicate.drop(third);
  await duplicate.saved();
  await copy.close();

  await Promise.all([page.reload(), other.page.reload()]);
  await expect(names(app)).toHaveText(["one.pcd"]);
  await expect(names(other)).toHaveText(["two.pcd"]);
  await app.button("Saved").click();
  const rows = page.getByRole("dialog", { name: "Saved workspaces" }).getByRole("listitem");
  await expect(rows.filter({ hasText: "one.pcd" })).toContainText("Open in this tab");
  await expect(rows.filter({ hasText: "two.pcd" })).toContainText("Open in another tab");
  await app.expectAccessibleInBothThemes();
  await app.button("Open three.pcd").click();
  await expect(names(app)).toHaveText(["three.pcd"]);
  await app.button("Undo: Opening a saved workspace").click();
  await expect(names(app)).toHaveText(["one.pcd"]);
  await app.button("Saved").click();
  await expect(rows).toHaveCount(3);
  await app.chooseFromMenu("Delete three.pcd", "Delete for good");
  await expect(rows).toHaveCount(2);

  await other.page.close();
  await expect(names(await app.newTab())).toHaveText(["two.pcd"]);
});

test("two copies of the app on one host do not mix", async ({ app, page }) => {
  const serve = sirv("dist/app");
  const server = createServer((request, response) =>
    serve(Object.assign(request, { url: request.url.replace(/^\/\w+/, "") }), response),
  ).listen(0, "127.0.0.1");
  try {
    await once(server, "listening");
    const visit = (path: string) => page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
    await visit("one/");
    await app.emptyScreen.waitFor();
    await app.drop((await saveSmall())[0]);
    await app.saved();
    await visit("two/");
    await expect(app.emptyScreen).toBeVisible();
    await visit("one/index.html");
    await expect(names(app)).toHaveCount(1);
  } finally {
    server.close().closeAllConnections();
  }
});

test("a full quota is shown, leaving is warned of, and saving resumes when there is room", async ({ app, page }) => {
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  const { usage } = await session.send("Storage.getUsageAndQuota", { origin });
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: usage + 4_000_000 });
  await app.drop(await saveNoise("first.pcd", 220_000));
  await app.saved();
  await app.drop(await saveNoise("second.pcd", 200_000));
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await app.button("Not saved").click();
  await expect(page.getByRole("dialog").getByRole("button", { name: "Save project" })).toBeVisible();
  await app.expectAccessibleInBothThemes();
  await app.button("Close").click();

  const [warning] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  await warning.dismiss();

  await app.chooseFromMenu("Actions for first.pcd", "Remove");
  await app.saved();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  await expect(names(app)).toHaveText(["second.pcd"]);
});

test("without storage the app works, and says that nothing is saved", async ({ app, page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
  });
  await page.reload();
  await expect(app.emptyScreen).toBeVisible();
  await app.drop((await saveSmall())[0]);
  await expect(page.getByRole("alert")).toContainText("storage is not available (Access is denied)");
  expect((await app.download(() => app.button("Save project").click())).name).toBe("one.psproject");
});
