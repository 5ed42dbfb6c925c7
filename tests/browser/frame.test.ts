// The page's frame, as a lecturer needs it: few controls, panes to arrange, and cards that tell.

import { type Locator, type Page, expect } from "@playwright/test";
import { test } from "./site";

const controls = "a[href], button, select, input, summary";

/** The names of what can be seen and pressed. Text fields are the page's content, and so is the picture. */
function controlsOfTheFrame(page: Page): Promise<string[]> {
  return page.locator(controls).evaluateAll((all) =>
    all
      .filter((it) => !it.closest("svg") && it.checkVisibility({ opacityProperty: true }))
      .map((it) => it.ariaLabel ?? it.textContent),
  );
}

/** Every visible text outside the graph's picture that is smaller than `least` pixels. */
function smallText(page: Page, least: number): Promise<string[]> {
  return page.locator(".page *:not(.graph-pane *)").evaluateAll((all, least) => {
    const hasText = (it: Element): boolean => [...it.childNodes].some((node) => node instanceof Text && node.data.trim());
    const size = (it: Element): number => parseFloat(getComputedStyle(it).fontSize) * it.currentCSSZoom;
    return all.filter((it) => it.checkVisibility() && hasText(it) && size(it) < least).map((it) => it.outerHTML.slice(0, 80));
  }, least);
}

async function box(part: Locator): Promise<{ x: number; y: number; width: number; height: number }> {
  return (await part.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
}

test("the first screen has few controls, room for the graph and no small text", async ({ learner, page }) => {
  await learner.open("?lesson=laziness");
  const names = await controlsOfTheFrame(page);
  expect(names.length, names.join(", ")).toBeLessThanOrEqual(28);
  const { width, height } = await box(page.locator("#view"));
  expect([width >= 900, height >= 440], `${width} by ${height}`).toEqual([true, true]);
  expect(await smallText(page, 12)).toEqual([]);

  const echo = learner.log.locator(".evaluated").first();
  await expect(echo).toContainText("org.apache.spark.rdd.RDD[String]");
  const folded = await box(echo);
  await echo.click();
  expect((await box(echo)).height).toBeGreaterThanOrEqual(2 * folded.height);

  await learner.open("?lesson=backlog&projector");
  await learner.press("Go to end");
  for (const view of await learner.views()) {
    await learner.show(view);
    expect(await smallText(page, 18)).toEqual([]);
  }
  await learner.open("?lesson=backlog");
  await page.setViewportSize({ width: 390, height: 844 });
  for (const tab of [...(await page.getByRole("tab").all()), learner.button("More")]) {
    const { x, width } = await box(tab);
    expect(x + width).toBeLessThanOrEqual(390);
    expect(await tab.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  }
});

test("panes resize, collapse and hide one by one, and stay so", async ({ learner, page }) => {
  await learner.open("?lesson=laziness");
  const [source, shell] = [page.locator(".source-pane"), page.locator(".console")];
  const [between, above] = ["Width of the code", "Height of the console"].map((name) => page.getByRole("separator", { name }));
  await between.hover();
  await page.mouse.down();
  await page.mouse.move(512, 300);
  await page.mouse.up();
  await expect(source).toHaveCSS("width", "512px");
  const [step, low] = [await learner.scrubber.inputValue(), await box(shell)];
  await above.press("ArrowUp");
  await expect.poll(async () => (await box(shell)).height).toBeGreaterThan(low.height);
  await between.press("Enter");
  await expect(source).toBeHidden();
  await between.press("ArrowRight");
  await expect(source).toHaveCSS("width", "512px");
  await expect(learner.scrubber).toHaveValue(step);

  const panes = { "Lesson cards": ".lesson", Editor: ".editor", Console: ".console", "Executor cards": ".executors" };
  const shown = (): Promise<boolean[]> => Promise.all(Object.values(panes).map((pane) => page.locator(pane).isVisible()));
  await learner.press("Menu");
  for (const name of Object.keys(panes)) {
    await page.getByRole("checkbox", { name, exact: true }).uncheck();
    await expect.poll(shown).toEqual(Object.keys(panes).map((other) => other !== name));
    if (name !== "Executor cards") await page.getByRole("checkbox", { name, exact: true }).check();
  }
  await learner.open("?lesson=laziness");
  await expect(source).toHaveCSS("width", "512px");
  expect(await shown()).toEqual([true, true, true, false]);
});

test("the cards say what is held, Kill shows what it would cost, and a double click kills once", async ({ learner, page }) => {
  await learner.run('val links = sc.parallelize(1 to 8, 4).map((_, 1)).cache()\nlinks.groupByKey().count()');
  await expect(page.locator(".driver")).toContainText("lineage of 3 RDDs");
  await expect(learner.executor(1).locator(".holdings")).toContainText("links p1 · 1 map output");

  await learner.button("Kill executor 2").focus();
  await expect(page.locator('[data-light="would-lose"][data-executor="2"]')).toHaveCount(2);
  await learner.button("Kill executor 1").hover();
  await expect(page.getByRole("tooltip")).toContainText("Killing executor 1 would lose links p1 and 1 map output");
  await expect(learner.executor(1).locator(".holdings span")).toHaveCSS("text-decoration-line", "line-through");

  await page.mouse.down();
  await page.mouse.up();
  await expect(learner.button("Replace executor 1")).toBeVisible();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expect(learner.button("Faults 1")).toBeVisible();
  await expect(learner.executor(1).locator("s")).toContainText("links p1");
  await expect(page.locator("[data-light]")).toHaveCount(0);
});
