// Runs far larger than a lesson, and many runs in one tab.

import { type Browser, expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { test, wordCount } from "./site";
import { quantile, report, timeJumps, timeSteps } from "./timing";

const programs = {
  "10,000 tasks": "for (_ <- 1 to 50) sc.parallelize(1 to 1000, 100).map(n => (n % 7, n)).reduceByKey(_ + _, 100).count()",
  "1,000 RDDs": `var rdd = sc.parallelize(1 to 8, 4).map((_, 1))
for (_ <- 1 to 100) { for (_ <- 1 to 9) rdd = rdd.map(p => p); rdd = rdd.reduceByKey(_ + _) }
rdd.count()`,
  "2,000 partitions": "sc.parallelize(1 to 20000, 2000).map(n => (n % 7, n)).reduceByKey(_ + _, 8).count()",
};

for (const [name, code] of Object.entries(programs)) {
  test(name, async ({ learner, page }) => {
    const start = performance.now();
    await learner.run(code);
    console.log(`${name}: ran in ${Math.round(performance.now() - start)} ms`);
    await expect(page.locator(".sentence")).toContainText("has finished");
    report(`${name}: a jump, 95th percentile`, quantile(await timeJumps(page), 0.95), 50, "ms");
    await learner.goTo(Number(await learner.scrubber.getAttribute("max")) - 100);
    report(`${name}: a step, 95th percentile`, quantile(await timeSteps(page, 100), 0.95), 50, "ms");
  });
}

test("a late kill", async ({ learner }) => {
  await learner.run("1");
  await learner.editor.fill("sc.parallelize(1 to 4000000, 16).map(n => (n % 1000, n)).reduceByKey(_ + _).count()");
  const time = async (button: string): Promise<number> => {
    const start = performance.now();
    await learner.press(button);
    return performance.now() - start;
  };
  const run = await time("Run");
  await learner.goTo(Number(await learner.scrubber.getAttribute("max")) - 10);
  // The lost quarter of the map tasks runs twice, as it would on Spark.
  report("a late kill, against the run itself", (100 * (await time("Kill executor 1"))) / run, 150, "%");
});

/** The resident memory of the processes that hold pages and their workers. Linux only. */
async function megabytes(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const resident = (id: number): number => Number(/VmRSS:\s*(\d+)/u.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]);
  return processInfo.filter(({ type }) => type === "renderer").reduce((sum, { id }) => sum + resident(id) / 1000, 0);
}

test("200 runs in one tab", async ({ browser, learner, page }) => {
  await learner.run(wordCount);
  const session = await page.context().newCDPSession(page);
  const afterRuns = async (runs: number): Promise<number> => {
    for (let run = 0; run < runs; run++) {
      await learner.press("Run");
      if (run % 10 === 0) await learner.press("Step back", "Kill executor 1");
    }
    await session.send("HeapProfiler.collectGarbage");
    for (const worker of page.workers()) await worker.evaluate("gc()");
    // The memory goes back to the system a little later.
    await page.waitForTimeout(500);
    return megabytes(browser);
  };
  const warm = await afterRuns(20);
  report("growth over 200 runs and 20 kills", (await afterRuns(200)) - warm, 30, "MB");
  report("workers left", page.workers().length, 5, "");
});
