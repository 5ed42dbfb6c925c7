// The one engine: how it arrives, and that it has everything.

import { expect } from "@playwright/test";
import { linkTo, test, wordCount, wordCountAnswer } from "./site";

test("the lesson and the editor are there, with progress, before the engine is", async ({ learner, page }) => {
  let deliver = (): void => undefined;
  const held = new Promise<void>((resolve) => (deliver = resolve));
  await page.context().route("**/worker_bg.wasm", (route) => held.then(() => route.continue()));
  await page.goto(`${learner.site}?lesson=stages`);
  const progress = page.getByRole("progressbar", { name: /Loading the Spark engine/ });
  await expect(progress).toBeVisible();
  await expect(learner.editor).toContainText("sc.");

  await learner.editor.fill(wordCount);
  await learner.button("Run").click();
  deliver();
  await expect(learner.log).toContainText(wordCountAnswer);
  await expect(progress).toBeHidden();
});

test("the first lesson is drawn without the engine, and a kill waits for it", async ({ learner, page }) => {
  let deliver = (): void => undefined;
  const held = new Promise<void>((resolve) => (deliver = resolve));
  await page.context().route("**/worker_bg.wasm", (route) => held.then(() => route.continue()));
  await learner.open("?lesson=laziness");
  await learner.press("Go to end");
  await expect(page.locator('[data-partition][data-state="done"]').first()).toBeVisible();
  const progress = page.getByRole("progressbar", { name: /Loading the Spark engine/ });
  await expect(progress).toBeHidden();

  await learner.button("Kill executor 1").click();
  await expect(progress).toBeVisible();
  deliver();
  await expect(learner.button("Replace executor 1")).toBeVisible();
  await expect(progress).toBeHidden();
});

test("a lesson's second run takes over the workers of its first", async ({ learner, page }) => {
  const drivers: Promise<string>[] = [];
  page.on("worker", (worker) => drivers.push(worker.evaluate(() => self.name).catch(() => "closing")));
  await learner.open("?lesson=lost-shuffle");
  expect((await Promise.all(drivers)).filter((name) => name === "driver")).toHaveLength(1);
});

for (const file of ["boot.js", "worker_bg.wasm"]) {
  test(`a missing ${file} is reported, and Run tries again`, async ({ learner, page }) => {
    await page.context().route(`**/${file}`, (route) => route.fulfill({ status: 404 }));
    await learner.run(wordCount);
    await expect(learner.log).toContainText(/The engine could not be loaded.*Check the connection/);
    await page.context().unroute(`**/${file}`);
    await learner.press("Run");
    await expect(learner.log).toContainText(wordCountAnswer);
  });
}

test("one download runs any program, whatever its words", async ({ learner, page }) => {
  const downloads: string[] = [];
  page.context().on("request", (request) => request.url().endsWith(".wasm") && downloads.push(request.url()));
  await learner.open(linkTo("val s = spark; s.range(3).show()"));
  await expect(learner.log).toContainText("|  2|");
  await learner.enter(String.raw`"é1b22".replaceAll("(?<=b)(\\d)\\1|\\p{L}1", "x")`);
  await expect(learner.log).toContainText("xbx");
  await learner.editor.fill("print(sc.parallelize([20, 22]).sum())");
  await page.locator(".run-bar select").selectOption("python");
  await learner.press("Run");
  await expect(learner.log).toContainText("42");
  // The page's own, and the engine.
  expect(downloads).toHaveLength(2);
});
