// Reading a 200 MB log of 50,000 tasks, in the page and on the command line.

import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { largeLog, picker } from "./event-logs";
import { root, test } from "./site";
import { quantile, timeJumps } from "./timing";

/** `RDDSCOPE` names a command line that is built already. */
function releaseBuild(): string {
  if (process.env.RDDSCOPE) return process.env.RDDSCOPE;
  execFileSync("cargo", ["build", "--quiet", "--locked", "--release", "--bin", "rddscope"], { cwd: root });
  return `${root}/target/release/rddscope`;
}

for (const [jobs, tasksPerStage] of [[125, 200], [1, 25_000]]) {
  test(`${2 * jobs} stages of ${tasksPerStage} tasks`, async ({ learner, page }, testInfo) => {
    test.setTimeout(1_800_000);
    const [log, counts] = [testInfo.outputPath("log"), `${jobs} jobs, ${2 * jobs} stages, 50000 tasks`];
    mkdirSync(testInfo.outputPath(), { recursive: true });
    writeFileSync(log, largeLog(jobs, tasksPerStage));
    const [megabytes, program] = [statSync(log).size / 1e6, releaseBuild()];

    let start = performance.now();
    expect(execFileSync(program, ["inspect", log], { encoding: "utf8" })).toContain(counts);
    const rate = megabytes / ((performance.now() - start) / 1000);

    await learner.run("1");
    start = performance.now();
    await picker(page, "Open an event log").setInputFiles(log);
    await expect(page.locator(".recording-counts")).toHaveText(counts, { timeout: 600_000 });
    const seconds = (performance.now() - start) / 1000;

    const jump = quantile(await timeJumps(page), 0.95);
    rmSync(log);

    console.log(`${megabytes.toFixed(0)} MB: inspect ${rate.toFixed(0)} MB/s, page ${seconds.toFixed(1)} s, a jump ${jump.toFixed(0)} ms (95th percentile)`);
    expect.soft(rate, "MB/s of inspect").toBeGreaterThanOrEqual(100);
    expect.soft(seconds, "seconds to open").toBeLessThanOrEqual(10);
    expect.soft(jump, "ms for a jump to any step").toBeLessThanOrEqual(50);
  });
}
