import { expect } from "@playwright/test";
import { linkTo, test, wordCount, wordCountAnswer } from "./site";

const start = "val numbers = sc.parallelize(1 to 4, 2)\nprintln(numbers.count())\n";

const mistakes = [
  { name: "a syntax error", line: "val = 3", says: "illegal start of simple pattern" },
  { name: "an unknown name", line: "numbrs.count()", says: "Did you mean `numbers`?" },
  { name: "an unknown method", line: "numbers.colect()", says: "Did you mean `collect`?" },
  { name: "an exception in a task", line: "numbers.map(n => 1 / (n - 3)).collect()", says: "ArithmeticException" },
];

for (const { name, line, says } of mistakes) {
  test(`${name} is shown at its line, after the run so far, and survives a reload`, async ({ learner, page }) => {
    await learner.open();
    await learner.editor.fill(start + line);
    await learner.press("Run");
    const check = async (): Promise<void> => {
      await expect(page.locator(".line-problem")).toHaveText(line);
      await expect(page.locator(".problem")).toContainText(says);
      await expect(learner.log).toContainText("error at line 3");
      await expect(page.locator('[data-rdd="0"]').first()).toBeVisible();
    };
    await check();
    await page.reload();
    await check();
  });
}

const loops = [
  { place: "the driver", lines: "var n = 0\nwhile (true) {\n  n += 1\n}", says: "The driver was in a loop at line 4" },
  { place: "a task", lines: "def spin() =\n  while (true) {}\nnumbers.foreach(_ => spin())", says: "A task was in a loop at line 4" },
];

for (const { place, lines, says } of loops) {
  test(`an endless loop in ${place} leaves the page alive, and Stop names its line`, async ({ learner, page }) => {
    await page.goto(learner.site + linkTo(start + lines));
    await expect(page.locator('[data-rdd="0"]').first()).toBeVisible();
    await learner.button("Go to start").click();
    await expect(learner.scrubber).toHaveValue("0");
    await expect(page.locator(".run-bar")).toContainText("Looping at line 4");
    await learner.press("Stop", "Go to end");
    await expect(learner.log).toContainText(`Stopped. ${says}.`);
    await expect(page.locator(".line-current")).toContainText("while (true)");
    await expect.poll(() => learner.workers()).toEqual([]);

    await learner.button("Run").click();
    await learner.editor.fill(wordCount);
    await learner.press("Run");
    await expect(learner.log).toContainText(wordCountAnswer);
  });
}

test("a task that is stuck inside a built-in can be killed", async ({ learner, page }) => {
  const stuck = "from pyspark import TaskContext\nturns = lambda: 3 if TaskContext.get().attemptNumber() else 10 ** 18";
  await page.goto(learner.site + linkTo(`${stuck}\nprint("total", sc.range(1, numSlices=1).map(lambda _: sum(range(turns()))).sum())`, "python"));
  await expect(page.locator(".run-bar")).toContainText("Looping at line 3");
  await learner.press("Kill executor 0", "Go to end");
  await expect(learner.log).toContainText("total 3");
});

test("an executor that is killed while its worker loads does not end the run", async ({ learner, page }) => {
  let loads = 0;
  // The driver starts its executors with a script that waits for another, which never arrives.
  await page.context().route("**/never.js", () => void loads++);
  const stalled = `URL.createObjectURL(new Blob(['importScripts("${learner.site}never.js")']))`;
  const stalling = `self.Worker = class extends Worker { constructor(_, options) { super(${stalled}, options); } };`;
  await page.context().route("**/boot.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: stalling + (await response.text()) });
  });
  await learner.run("val n = 20");
  await expect.poll(() => loads).toBe(4);
  await learner.press("Kill executor 1");
  await learner.enter("n + 1");
  await expect(learner.log).toContainText("Int = 21");
  await expect(learner.log).not.toContainText(/failed|could not be loaded/);
});

test("a console line that had to be stopped does not block the next", async ({ learner }) => {
  await learner.run("val n = 20");
  await learner.type("while (true) {}");
  await learner.type("n + 1");
  await learner.press("Stop");
  await learner.enter("n + 2");
  await expect(learner.log).toContainText(/Int = 21.*Int = 22/);
});

test("endless output is cut short", async ({ learner }) => {
  await learner.run('val line = "x" * 10000\nwhile (true) println(line)');
  await expect(learner.log).toContainText(/A run can print at most|more steps or output than the page can hold/);
});

test("a run that goes on past the steps that the page holds is stopped", async ({ learner }) => {
  await learner.run('val rdd = sc.emptyRDD[Int]\nfor (_ <- 1 to 110000) rdd.setName("a")\nwhile (true) {}');
  await expect(learner.log).toContainText("more steps or output than the page can hold");
});

test("an executor's worker that really fails is reported, not waited for", async ({ learner, page }) => {
  await learner.run(wordCount);
  // The browser reports the worker's error as the page's, and here it is meant.
  learner.provokes = /^out of memory$/u;
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      if (self.name === "executor-1") self.onmessage = () => reportError(new Error("out of memory"));
    });
  }
  await learner.press("Run");
  await expect(learner.log).toContainText(/executor-1: .*out of memory/);
  await learner.press("Run");
  await expect(learner.log).toContainText(wordCountAnswer);
});

test("the longest pipelines fit the browser's stack, and a recursion that does not is named", async ({ learner }) => {
  await learner.run(`def chain(steps: Int)(step: org.apache.spark.rdd.RDD[Int] => org.apache.spark.rdd.RDD[Int]): Int =
  (1 to steps).foldLeft(sc.parallelize(0 to 0, 1))((rdd, _) => step(rdd)).first()
println(List(chain(1099)(_.flatMap(n => List(n + 1))), chain(390)(_.mapPartitions(_.map(_ + 1)))))`);
  await expect(learner.log).toContainText("List(1099, 390)");
  // A worker whose stack has overflowed can throw again before it is ended.
  learner.provokes = /RefCell already borrowed|Maximum call stack/u;
  await learner.run('class Own { override def toString = "%s".format(this) }\nprintln(new Own)');
  // Which stack ends first, the browser's or the engine's, depends on the build.
  await expect(learner.log).toContainText(/Stack overflow: |StackOverflowError/);
});

test("an unknown lesson is named", async ({ learner, page }) => {
  await learner.open("?lesson=nonesuch");
  await expect(page.getByRole("alert")).toContainText("nonesuch");
  await expect(page.locator("[data-partition]").first()).toBeVisible();
});

const hoards = [
  { place: "the driver", line: "hoard()" },
  { place: "a task", line: "sc.parallelize(1 to 1, 1).foreach(_ => hoard())" },
];

for (const { place, line } of hoards) {
  test(`past the memory limit in ${place}, the code is kept and the next run works`, async ({ learner }) => {
    await learner.run(`def hoard(): Unit = { var kept = List[Any](); while (true) kept ::= new Array[Long](4000000) }\n${line}`);
    await expect(learner.log).toContainText("at most 1536 MiB");
    await expect(learner.editor).toContainText(line);
    await learner.editor.fill(wordCount);
    await learner.press("Run");
    await expect(learner.log).toContainText(wordCountAnswer);
  });
}
