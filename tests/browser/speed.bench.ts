// The page's budgets.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { linkTo, pageRank, root, test } from "./site";
import { idleTab, quantile, report, timeSteps } from "./timing";

test("download", () => {
  const files = readdirSync(`${root}/dist`, { recursive: true, encoding: "utf8" }).filter((file) => file.includes("."));
  const kilobytes = (pattern: RegExp): number =>
    files.filter((file) => pattern.test(file)).reduce((sum, file) => sum + gzipSync(readFileSync(`${root}/dist/${file}`)).length / 1000, 0);
  report("a first Scala lesson, gzipped", kilobytes(/^[^/]+$|^engine-core|^lessons\/(course|laziness)\./), 1500, "kB");
  for (const tier of ["core", "libraries", "full"]) {
    console.log(`the ${tier} engine, gzipped: ${Math.round(kilobytes(new RegExp(`^engine-${tier}`)))} kB`);
  }
});

for (const lesson of ["laziness", "lost-shuffle"]) {
  test(`navigation to ${lesson}`, async ({ browser, site }) => {
    const times: number[] = [];
    for (let visit = 0; visit < 7; visit++) {
      const page = await idleTab(browser);
      await page.goto(`${site}?lesson=${lesson}`, { waitUntil: "commit" });
      const drawn = await page.waitForFunction(
        () => document.querySelector('[aria-busy="false"] [data-partition]') && performance.now(),
      );
      times.push(Number(await drawn.jsonValue()));
      await page.close();
    }
    report(`navigation to ${lesson} drawn, empty cache, median`, quantile(times, 0.5), 1000, "ms");
  });
}

test("switching lessons", async ({ learner, page }) => {
  await learner.open("?lesson=laziness");
  const times: number[] = [];
  for (const lesson of ["stages", "caching", "lost-shuffle", "narrow-and-wide", "lost-partition"]) {
    await learner.press("Lessons");
    const time = await page.locator(`#lessons a[href="?lesson=${lesson}"]`).evaluate(async (link: HTMLElement) => {
      const start = performance.now();
      link.click();
      do await new Promise(requestAnimationFrame);
      while (document.querySelector('[aria-busy="true"]'));
      return performance.now() - start;
    });
    times.push(time);
  }
  report("switching lessons, median", quantile(times, 0.5), 300, "ms");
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

test("the benchmark programs, for tests/bench/compare", async ({ browser, site }) => {
  const results: Record<string, { answer: string; seconds: number }> = {};
  for (const [extension, language] of Object.entries({ scala: "scala", py: "python" })) {
    for (const name of ["lesson", "wordcount", "sort", "pagerank"]) {
      const page = await idleTab(browser);
      const code = readFileSync(`${root}/tests/bench/${name}.${extension}`, "utf8");
      await page.goto(site + linkTo(code, language), { waitUntil: "commit" });
      const isDrawn = (): number | null => document.querySelector('[aria-busy="false"] [data-rdd]') && performance.now();
      const drawn = await page.waitForFunction(isDrawn, null, { polling: 20, timeout: 0 });
      const answer = (await page.getByRole("log").innerText()).split("\n").findLast((line) => /^[\d.]+$/.test(line)) ?? "";
      results[`${name}.${extension}`] = { answer, seconds: Number(await drawn.jsonValue()) / 1000 };
      await page.close();
    }
  }
  writeFileSync(`${root}/target/page-times.json`, JSON.stringify(results));
});
