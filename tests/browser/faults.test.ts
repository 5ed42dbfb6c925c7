import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type Learner, root, test, wordCount, wordCountAnswer } from "./site";

const cachedSquares = `val squares = sc.parallelize(1 to 8, 4).map(n => n * n).cache()
squares.count()
println("sum " + squares.reduce(_ + _))`;

async function goToFirst(learner: Learner, name: string): Promise<number> {
  const step = (await learner.trace()).findIndex(({ event }) => name in event);
  await learner.goTo(step);
  return step;
}

async function recomputedPartitions(learner: Learner): Promise<string[]> {
  const boxes = learner.page.locator('[data-partition][data-state~="recomputed"]');
  const partitions = await boxes.evaluateAll((all) => all.map((box) => box.getAttribute("data-partition") ?? ""));
  return [...new Set(partitions)];
}

test("a kill closes the worker, and only its partition is computed again", async ({ learner, page }) => {
  await learner.run(cachedSquares);
  const before = await learner.trace();
  const held = before.find(({ event }) => event.TaskStarted?.executor === 1)?.event.TaskStarted?.partition;
  await expect.poll(() => learner.workers()).toEqual(["driver", "executor-0", "executor-1", "executor-2", "executor-3"]);

  const step = await goToFirst(learner, "JobEnded");
  await learner.press("Kill executor 1");
  await expect(learner.scrubber).toHaveValue(String(step + 1));
  await expect(learner.executor(1)).toContainText(`lost at step ${step + 1}`);
  await expect(page.locator('[data-partition][data-state~="lost"]').first()).toBeVisible();
  await expect.poll(() => learner.workers()).toEqual(["driver", "executor-0", "executor-2", "executor-3"]);
  expect((await learner.trace()).slice(0, step + 1)).toEqual(before.slice(0, step + 1));

  await page.getByRole("combobox", { name: "Speed" }).selectOption("10×");
  await learner.press("Watch the recovery");
  await expect(learner.log).toContainText("sum 204");
  await learner.press("Go to end");
  expect(await recomputedPartitions(learner)).toEqual([String(held)]);

  await learner.press(/^Faults/, "Undo");
  await expect(learner.button("Kill executor 1")).toBeVisible();
  expect(await learner.trace()).toEqual(before);
});

test("the page's trace is the command line's, byte for byte", async ({ learner }, testInfo) => {
  const code = `${wordCount}\ncounts.sortByKey().mapValues(n => math.sqrt(n)).cache().collect()`;
  const folder = testInfo.outputPath();
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/main.scala`, code);
  const traceOfCli = (...options: string[]): string => {
    const call = ["run", "main.scala", "--echo", "--max-failures", "4", "--trace", "trace", ...options];
    execFileSync(`${root}/target/debug/rddscope`, call, { cwd: folder });
    return readFileSync(`${folder}/trace`, "utf8");
  };

  await learner.run(code);
  expect(await learner.traceFile()).toBe(traceOfCli());
  const step = await goToFirst(learner, "StageCompleted");
  await learner.press("Kill executor 2");
  expect(await learner.traceFile()).toBe(traceOfCli("--kill", `2@${step}`));
});

test("a kill after the end is recovered from by the next console line", async ({ learner, page }) => {
  await learner.run(cachedSquares);
  await learner.press("Kill executor 0");
  await expect(page.getByRole("status")).toContainText("Type an action in the console");
  await learner.enter("squares.max()");
  await expect(learner.log).toContainText("Int = 64");
  expect(await recomputedPartitions(learner)).toHaveLength(1);
});

test("a kill after the end can be moved into the job", async ({ learner }) => {
  await learner.run(wordCount);
  await learner.press("Kill executor 1", "Kill it mid-job instead");
  await expect(learner.button("Watch the recovery")).toBeVisible();
  await expect(learner.log).not.toContainText(wordCountAnswer);
  await learner.press("Go to end");
  await expect(learner.log).toContainText(wordCountAnswer);
});

test("with the last executor dead the job waits, and Replace resumes it", async ({ learner, page }) => {
  await learner.run(wordCount);
  await learner.goToTaskOn(0);
  await learner.press("Kill executor 0", "Kill executor 1", "Kill executor 2", "Kill executor 3", "Go to end");
  await expect(page.getByRole("status")).toContainText("waiting");
  await expect(learner.log).not.toContainText(wordCountAnswer);
  await expect.poll(() => learner.workers()).toEqual(["driver"]);
  await learner.enter("6 * 7");
  await expect(learner.log).toContainText("scala> 6 * 7This waits for the job above");

  await learner.press("Replace executor 2", "Go to end");
  await expect(learner.log).toContainText(wordCountAnswer);
  await expect(learner.log).toContainText("Int = 42");
  await expect.poll(() => learner.workers()).toEqual(["driver", "executor-4"]);
});

const faults = [
  { item: /^Make its task throw/, setting: undefined, evidence: '"Exception"' },
  { item: /^Kill it as it reports/, setting: undefined, evidence: '"ignored":true' },
  { item: /^Kill node 1/, setting: "External shuffle service", evidence: '"node_lost":true' },
];

for (const { item, setting, evidence } of faults) {
  test(`the answer survives ${item.source.slice(1)}`, async ({ learner, page }) => {
    await learner.run(wordCount);
    if (setting) {
      await learner.press("Settings");
      await page.getByRole("checkbox", { name: setting }).check();
      await learner.press("Settings");
    }
    await learner.goToTaskOn(1);
    await learner.press("More faults for executor 1", item, "Go to end");
    await expect(learner.log).toContainText(wordCountAnswer);
    expect(await learner.traceFile()).toContain(evidence);
  });
}

test("a slow executor's task gets a speculative copy", async ({ learner, page }) => {
  await learner.run('println("count " + sc.parallelize(1 to 4000, 16).count())');
  await learner.press("Settings");
  await page.getByRole("checkbox", { name: "Speculation" }).check();
  await learner.press("Settings", "Go to start", "More faults for executor 1", /^Make it 10× slower/, "Go to end");
  await expect(learner.executor(1)).toContainText("10× slower");
  await expect(learner.log).toContainText("count 4000");
  expect(await learner.traceFile()).toContain('"speculative":true');
});

test("one lost block is computed again", async ({ learner }) => {
  await learner.run(cachedSquares);
  await goToFirst(learner, "JobEnded");
  await learner.press("More faults for executor 2", /^Lose block rdd_1_/, "Go to end");
  await expect(learner.log).toContainText("sum 204");
  expect(await recomputedPartitions(learner)).toHaveLength(1);
});

test("a garbage collection drops the blocks that nothing refers to", async ({ learner }) => {
  await learner.run("def once() = sc.parallelize(1 to 8, 4).cache().count()\nonce()");
  const holdings = learner.executor(0).locator(".holdings");
  await expect(holdings).toContainText("p0");
  await learner.press("Menu", "Faults", /^Collect garbage/);
  await expect(holdings).not.toContainText("p0");
});

test("an executor's menu shows what its latest tasks printed, up to the step", async ({ learner, page }) => {
  await learner.run('sc.parallelize(1 to 240, 240).foreach(n => println(s"<$n>"))');
  const printed = page.locator("#executor-0 pre");
  await learner.press("More faults for executor 0");
  await expect(printed).toContainText("<237>");
  expect((await printed.innerText()).trim().split("\n")).toHaveLength(50);
  await learner.goTo(1);
  await expect(printed).toHaveCount(0);
});
