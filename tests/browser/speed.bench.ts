// The page's three budgets. Each figure is printed, and one over its budget fails the run.

import { type Page, expect } from "@playwright/test";
import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { root, test } from "./site";

function report(name: string, value: number, budget: number, unit: string): void {
  console.log(`${name}: ${Math.round(value)} ${unit} (budget ${budget} ${unit})`);
  expect.soft(value, name).toBeLessThanOrEqual(budget);
}

function quantile(values: number[], fraction: number): number {
  return [...values].sort((a, b) => a - b)[Math.floor((values.length - 1) * fraction)];
}

/** Milliseconds from each click on Step forward until the page is updated and laid out. */
function timeSteps(page: Page): Promise<number[]> {
  return page.evaluate(async () => {
    const forward = document.querySelector<HTMLElement>('[aria-label="Step forward"]');
    const scrubber = document.querySelector<HTMLInputElement>(".scrubber input");
    const times: number[] = [];
    while (forward && scrubber && scrubber.value !== scrubber.max && times.length < 300) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      forward.click();
      // A task that is queued from an animation frame runs once that frame is painted.
      await new Promise((resolve) => setTimeout(resolve));
      times.push(performance.now() - start);
    }
    return times;
  });
}

test("download", () => {
  const sizes = readdirSync(`${root}/dist`).map((file) => gzipSync(readFileSync(`${root}/dist/${file}`)).length);
  report("the whole site, gzipped", sizes.reduce((sum, size) => sum + size) / 1000, 1500, "kB");
});

for (const lesson of ["laziness", "lost-shuffle"]) {
  test(`navigation to ${lesson}`, async ({ browser, site }) => {
    const times: number[] = [];
    for (let visit = 0; visit < 7; visit++) {
      const page = await browser.newPage();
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

const pageRank = `val links = sc.parallelize(Seq(1 -> 2, 2 -> 3, 3 -> 1, 1 -> 3), 4).groupByKey().cache()
var ranks = links.mapValues(_ => 1.0)
for (_ <- 1 to 10) {
  val shares = links.join(ranks).values.flatMap { case (to, rank) => to.map((_, rank / to.size)) }
  ranks = shares.reduceByKey(_ + _).mapValues(0.15 + 0.85 * _)
}
ranks.collect()`;

test("steps", async ({ learner, page }) => {
  const programs = { "a lesson": () => learner.open("?lesson=lost-shuffle"), PageRank: () => learner.run(pageRank) };
  for (const [name, open] of Object.entries(programs)) {
    await open();
    await learner.press("Go to start");
    report(`a step of ${name}, 95th percentile`, quantile(await timeSteps(page), 0.95), 50, "ms");
  }
});
