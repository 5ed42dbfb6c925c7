// The page's budgets.

import type { Browser, Locator } from "@playwright/test";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { linkTo, pageRank, root, test } from "./site";
import { slowHost } from "./slow-host";
import { idleTab, quantile, report, timeSteps } from "./timing";

test("download", () => {
  const files = readdirSync(`${root}/dist`, { recursive: true, encoding: "utf8" }).filter((file) => file.includes("."));
  const kilobytes = (pattern: RegExp): number =>
    files.filter((file) => pattern.test(file)).reduce((sum, file) => sum + gzipSync(readFileSync(`${root}/dist/${file}`)).length / 1000, 0);
  console.log(`the page, gzipped: ${Math.round(kilobytes(/^[^/]+$/))} kB`);
  console.log(`the engine, gzipped: ${Math.round(kilobytes(/^engine-/))} kB`);
});

/** Milliseconds from navigation until each selector matches: the median of some visits with an empty cache. */
async function timeVisits(browser: Browser, address: string, selectors: string[]): Promise<number[]> {
  const times = selectors.map((): number[] => []);
  for (let visit = 0; visit < 5; visit++) {
    const page = await idleTab(browser);
    await page.goto(address, { waitUntil: "commit" });
    for (const [index, selector] of selectors.entries()) {
      const shown = await page.waitForFunction((it) => document.querySelector(it) && performance.now(), selector);
      times[index].push(Number(await shown.jsonValue()));
    }
    await page.close();
  }
  return times.map((visits) => quantile(visits, 0.5));
}

const [editor, picture, settled] = [".cm-content", "[data-partition]", '[aria-busy="false"] [data-partition]'];

for (const query of ["?lesson=laziness", "?lesson=laziness&lang=python"]) {
  test(`the first picture of ${query}`, async ({ browser, site }) => {
    const [drawn] = await timeVisits(browser, site + query, [picture]);
    report(`the first picture of ${query}, served locally`, drawn, 1000, "ms");
  });
}

test("the first picture at 20 Mbit/s", async ({ browser }) => {
  const host = await slowHost({ bitsPerSecond: 20e6, latencyMillis: 20 });
  const [typing, drawn] = await timeVisits(browser, host.address, [editor, picture]).finally(host.close);
  console.log(`text and editor at 20 Mbit/s: ${Math.round(typing)} ms`);
  report("the first picture at 20 Mbit/s", drawn, 3000, "ms");
});

test("a lesson of four runs", async ({ browser, site }) => {
  const [ended] = await timeVisits(browser, `${site}?lesson=lost-shuffle`, [settled]);
  report("lost-shuffle, until all its runs have ended", ended, 1000, "ms");
});

/** Milliseconds from a click, or from Enter in a field, until no run is going on. */
function timeAnswer(control: Locator): Promise<number> {
  return control.evaluate(async (element: HTMLElement) => {
    const start = performance.now();
    if (element.matches("a, button")) element.click();
    else element.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }));
    do await new Promise(requestAnimationFrame);
    while (document.querySelector('[aria-busy="true"]'));
    return performance.now() - start;
  });
}

test("switching to each lesson", async ({ learner, page }) => {
  await learner.open("?lesson=stages");
  const times = new Map<string, number>();
  for (const [, lesson] of readFileSync(`${root}/static/lessons/course.txt`, "utf8").matchAll(/^([\w-]+):/gmu)) {
    await learner.press("Lessons");
    times.set(lesson, await timeAnswer(page.locator(`#lessons a[href="?lesson=${lesson}"]`)));
  }
  report("switching lessons, median", quantile([...times.values()], 0.5), 300, "ms");
  for (const [lesson, time] of [...times].sort((a, b) => b[1] - a[1]).slice(0, 3)) report(`switching to ${lesson}`, time, 1000, "ms");
});

test("a kill and a console line", async ({ learner }) => {
  const [kills, lines]: number[][] = [[], []];
  for (const lesson of ["stages", "caching", "narrow-and-wide", "stages&lang=python", "caching&lang=python"]) {
    await learner.open(`?lesson=${lesson}`);
    await learner.press("Go to end");
    await learner.prompt.fill("1 + 1");
    lines.push(await timeAnswer(learner.prompt));
    await learner.goToTaskOn(1);
    kills.push(await timeAnswer(learner.button("Kill executor 1")));
  }
  report("a console line, median", quantile(lines, 0.5), 150, "ms");
  report("a kill, median", quantile(kills, 0.5), 150, "ms");
});

test("steps", async ({ learner, page }) => {
  const programs = { "a lesson": () => learner.open("?lesson=lost-shuffle"), "PageRank with 30 iterations": () => learner.run(pageRank(30, 4)) };
  for (const [name, open] of Object.entries(programs)) {
    await open();
    // The last steps are those with the most to draw.
    await learner.goTo(Math.max(0, Number(await learner.scrubber.getAttribute("max")) - 300));
    report(`a step of ${name}, 95th percentile`, quantile(await timeSteps(page), 0.95), 50, "ms");
  }
});

test("frames while lessons play", async ({ learner, page }) => {
  for (const lesson of ["laziness", "lost-shuffle", "pagerank", "paper-stages"]) {
    await learner.open(`?lesson=${lesson}`);
    await learner.goTo((await learner.trace()).findIndex(({ event }) => event.TaskStarted));
    await learner.button("Play").click();
    const perSecond = await page.evaluate(async () => {
      const start = await new Promise(requestAnimationFrame);
      let [frames, now] = [0, start];
      for (; now < start + 12_000; frames++) now = await new Promise(requestAnimationFrame);
      return (1000 * frames) / (now - start);
    });
    console.log(`frames a second while ${lesson} plays: ${perSecond.toFixed(1)}`);
    report(`frames dropped in a second of ${lesson}`, 60 - perSecond, 2, "frames");
  }
});

test("the benchmark programs, for tests/bench/compare", async ({ browser, site }) => {
  const results: Record<string, { answer: string; seconds: number }> = {};
  const inBoth = ["lesson", "wordcount", "sort", "pagerank"].flatMap((name) => [`${name}.scala`, `${name}.py`]);
  for (const name of [...inBoth, "groupby.scala", "sqljoin.scala"]) {
    const page = await idleTab(browser);
    const code = readFileSync(`${root}/tests/bench/${name}`, "utf8");
    await page.goto(site + linkTo(code, name.endsWith(".py") ? "python" : "scala"), { waitUntil: "commit" });
    const isDrawn = (): number | null => document.querySelector('[aria-busy="false"] [data-rdd]') && performance.now();
    const drawn = await page.waitForFunction(isDrawn, null, { polling: 20, timeout: 0 });
    const answer = (await page.getByRole("log").innerText()).split("\n").findLast((line) => /^[\d.]+$/.test(line)) ?? "";
    results[name] = { answer, seconds: Number(await drawn.jsonValue()) / 1000 };
    await page.close();
  }
  writeFileSync(`${root}/target/page-times.json`, JSON.stringify(results));
});
