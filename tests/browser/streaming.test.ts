import { type Page, expect } from "@playwright/test";
import { test } from "./site";

const start = `import org.apache.spark.streaming._
import scala.collection.mutable.Queue
val ssc = new StreamingContext(sc, Seconds(1))
ssc.checkpoint("checkpoints")
`;

const show = (page: Page, name: string) => page.getByRole("tab", { name }).click();
const attributes = (page: Page, selector: string, name: string) =>
  page.locator(selector).evaluateAll((all, name) => all.map((it) => it.getAttribute(name)), name);

test("the four patterns stand side by side with the connections that they opened", async ({ learner, page }) => {
  await learner.open("?lesson=connection-patterns");
  await learner.press("Go to end");
  expect(await attributes(page, "[data-pattern]", "data-pattern")).toEqual(["driver", "record", "partition", "pool"]);
  expect(await attributes(page, "[data-pattern]", "data-opened")).toEqual(["3", "72", "12", "4"]);
  await expect(page.locator('[data-pattern="driver"]')).toContainText("Task not serializable");

  await expect(page.locator('[data-process="1"]')).toHaveAttribute("data-open", "1");
  await learner.press("Kill executor 1");
  await expect(page.locator('[data-process="1"]')).toHaveAttribute("data-open", "0");

  await show(page, "Where it runs");
  const line = (code: string) => page.locator(".places tr", { hasText: code }).first().locator("[data-place]");
  await expect(line("createNewConnection")).toHaveText(["driver, each batch"]);
  await expect(line("getConnection")).toHaveText(["executors"]);
});

test("a stateful stream survives a kill with the right totals", async ({ learner, page }) => {
  await learner.run(`${start}
ssc.queueStream(Queue.fill(4)(sc.parallelize(Seq("a", "b", "a", "c", "d"), 2))).map((_, 1))
  .updateStateByKey[Int]((ones: Seq[Int], total: Option[Int]) => Some(ones.sum + total.getOrElse(0)))
  .foreachRDD(rdd => println("totals " + rdd.collect().sorted.mkString))
ssc.start()
ssc.awaitTerminationOrTimeout(4000)`);
  await show(page, "Batches");
  await expect(page.locator('[data-link="state"]')).toHaveCount(3);
  await learner.press(/^Batch 2/, "Kill executor 1");
  await expect(page.locator('[data-cell-state~="lost"]')).toHaveCount(2);

  await learner.press("Go to end");
  await expect(learner.log).toContainText("totals (a,6)(b,3)(c,3)(d,3)");
  await expect(learner.log).toContainText("totals (a,8)(b,4)(c,4)(d,4)");
  await expect(page.locator('[data-cell-state~="lost"]')).toHaveCount(0);
  await expect(page.locator('[data-cell-state~="recomputed"]').first()).toBeVisible();
});

test("a typed line joins a batch, stays text, and its RDD opens in the graph", async ({ learner, page }) => {
  await learner.run(`${start}ssc.socketTextStream("localhost", 9999).print()\nssc.start()\nssc.awaitTermination()`);
  await show(page, "Batches");
  await expect(page.locator("[data-batch]")).toHaveCount(10);
  await page.getByRole("textbox", { name: "Line to send" }).fill("<b>hello</b>");
  await page.getByRole("spinbutton", { name: "in batch" }).fill("2");
  await learner.press("Send", "Run 10 more");
  await expect(page.locator("[data-batch]")).toHaveCount(20);
  await expect(learner.log).toContainText(/1735689602000 ms\s*-+\s*<b>hello<\/b>/);

  await page.locator('[data-cell-rdd="1"]', { hasText: "<b>hello</b>" }).click();
  await expect(page.locator('[data-rdd="1"]').first()).toBeVisible();
  await expect(page.locator(".inspector")).toContainText("BlockRDD");
});

test("the scheduling delay of a slow stream is seen to grow", async ({ learner, page }) => {
  await learner.open("?lesson=backlog");
  await learner.press("Go to end");
  const delays = await attributes(page, '[data-chart="delay"] td', "data-millis");
  expect(delays).toEqual(["0", "350", "700", "1050", "1400", "1750"]);
});
