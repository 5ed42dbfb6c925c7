import { expect } from "@playwright/test";
import { test, wordCount, wordCountAnswer } from "./site";

test("a typed program runs, and the graph and the console follow the step", async ({ learner, page }) => {
  await learner.open();
  await learner.editor.fill(wordCount);
  await learner.press("Run");
  await expect(learner.log).toContainText(wordCountAnswer);
  await expect(page.locator("[data-stage]")).toHaveCount(2);
  await expect(page.locator('[data-dependency="wide"]').first()).toBeAttached();
  await expect(page.locator('[data-partition][data-state~="pending"]')).toHaveCount(0);

  await learner.press("Go to start");
  await expect(learner.log).toBeEmpty();
  await expect(page.locator('[data-partition][data-state~="done"]')).toHaveCount(0);
  await learner.press("Step forward", "Step forward", "Step back");
  await expect(learner.scrubber).toHaveValue("1");
  await expect(page.locator(".line-current")).toContainText("sc.parallelize");

  await learner.goToTaskOn(0);
  await expect(page.locator('[data-partition][data-state~="running"]').first()).toBeVisible();
  await expect(learner.executor(0)).toContainText("of stage 0");
  await learner.press("Go to end");
  await expect(learner.log).toContainText(wordCountAnswer);
});

test("keys step and play, but not while typing", async ({ learner, page }) => {
  await learner.run(wordCount);
  const last = await learner.scrubber.inputValue();
  for (const [key, step] of [["Home", "0"], ["ArrowRight", "1"], ["PageDown", "2"], ["ArrowLeft", "1"]]) {
    await page.keyboard.press(key);
    await expect(learner.scrubber).toHaveValue(step);
  }
  await page.getByRole("combobox", { name: "Speed" }).selectOption("10×");
  await page.getByRole("heading", { name: "rddscope" }).click();
  await page.keyboard.press("Space");
  await expect(learner.scrubber).toHaveValue(last);
  await expect(learner.button("Play")).toBeVisible();

  await learner.editor.press("Home");
  await expect(learner.scrubber).toHaveValue(last);
  await learner.editor.fill("println(6 * 7)");
  await learner.editor.press("Control+Enter");
  await expect(learner.log).toHaveText("42");
});

test("the console takes further lines, survives a wrong one and remembers them", async ({ learner, page }) => {
  await learner.run(wordCount);
  await learner.enter("val total = counts.values.sum()");
  await expect(learner.log).toContainText("scala> val total = counts.values.sum()");
  await expect(learner.log).toContainText("val total: Double = 8.0");
  await learner.enter("totl + 1");
  await expect(learner.log).toContainText("Did you mean `total`?");
  await learner.enter("total + 1");
  await expect(learner.log).toContainText("Double = 9.0");

  await learner.prompt.press("ArrowUp");
  await learner.prompt.press("ArrowUp");
  await expect(learner.prompt).toHaveValue("totl + 1");

  await learner.prompt.fill("total + 2");
  await page.keyboard.press("PageDown");
  await expect(learner.log).toContainText("Double = 10.0");
});

test("a clicker enters a prepared line, whose job plays", async ({ learner, page }) => {
  await learner.run("val numbers = sc.parallelize(1 to 8, 4)");
  await learner.press("Menu");
  await page.getByRole("textbox", { name: /^Prepared lines/ }).fill("numbers.sum()\nnumbers.max()");
  await page.reload();
  await learner.settle();
  await expect(learner.prompt).toHaveAttribute("placeholder", /numbers\.sum/);
  await page.keyboard.press("PageDown");
  await expect(learner.button("Pause")).toBeVisible();
  await expect(learner.log).not.toContainText("36.0");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("10×");
  await expect(learner.log).toContainText("36.0");
  await expect(learner.prompt).toHaveAttribute("placeholder", /numbers\.max/);
});

test("a source line and its RDDs light each other up", async ({ learner, page }) => {
  await learner.run(wordCount);
  await page.locator('[data-rdd="0"]').first().hover();
  await expect(page.locator(".line-related")).toContainText("sc.parallelize");
});

test("the cluster's size is the number of workers", async ({ learner }) => {
  await learner.run('println("slots " + sc.defaultParallelism)');
  await learner.set("Executors", 2);
  await learner.set("Cores each", 3);
  await expect(learner.log).toHaveText("slots 6");
  await expect.poll(() => learner.workers()).toEqual(["driver", "executor-0", "executor-1"]);
  await learner.set("Executors", -5);
  await expect(learner.log).toHaveText("slots 3");
});

test("a program reads the sample data, and what it saves can be downloaded", async ({ learner }) => {
  await learner.run('sc.textFile("data/rdd-harbour.txt", 1).filter(_.contains("ferry")).saveAsTextFile("out")');
  await learner.press("Files");
  expect(await learner.download(/part-00000/)).toBe("a ferry crosses at noon and a ferry returns at dusk\n");
});

test("markup in records, output and errors stays text", async ({ learner, page }) => {
  const markup = "<i id=x>";
  await learner.run(`sc.parallelize(Seq("${markup}"), 1).setName("${markup}").collect().foreach(println)
throw new Exception("${markup}")`);
  await expect(learner.log).toContainText(markup);
  await expect(page.locator("[data-partition]").first()).toContainText(markup);
  await expect(page.locator(".problem")).toContainText(markup);
  await expect(page.locator("#x")).toHaveCount(0);
});

test("a phone shows the graph and the player with no sideways scrolling", async ({ learner, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await learner.open();
  await expect(page.locator("[data-partition]").last()).toBeInViewport();
  await expect(learner.button("Step forward")).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});
