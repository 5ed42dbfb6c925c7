// DataFrames and SQL: the plans, their links into the graph, and mistakes.

import { expect } from "@playwright/test";
import { test } from "./site";

const query = `spark.range(0, 12, 1, 3).select(($"id" % 3).as("k"), $"id").createOrReplaceTempView("t")
spark.sql("SELECT * FROM (SELECT k, sum(id) AS total FROM t GROUP BY k) WHERE k > 1 - 1").collect().foreach(println)
Seq("<b>x</b>").toDF("<i>").show()`;

test("a query's plan is shown before and after optimisation, and leads to its RDDs", async ({ learner, page }) => {
  await learner.run(query);
  await expect(learner.log).toContainText("[2,26]");
  await page.getByRole("tab", { name: "Query plan" }).click();
  await expect(page.locator("[data-plan=physical]")).toContainText("LocalTableScan [<i>#");
  await expect(page.locator(".plan")).toContainText("needs no RDD and no job");

  await page.getByRole("combobox", { name: "Choose a query" }).selectOption({ label: "Query 1: collect at line 2" });
  const operators = (plan: string) => page.locator(`[data-plan=${plan}] strong`);
  await expect(operators("analyzed").nth(1)).toHaveText("Filter");
  await expect(operators("optimized")).toHaveText(["Aggregate", "Project", "Filter", "Range"]);
  await expect(page.locator(".plan-rules")).toContainText("PushDownPredicates");

  const exchange = page.locator("[data-operator=Exchange]");
  await expect(exchange.locator("[data-plan-stage]")).toHaveText(["Stage 0", "Stage 1"]);
  await expect(page.locator("[data-operator=Filter] td").last()).toHaveText("8");
  await exchange.getByRole("button", { name: /^ShuffledRowRDD/ }).click();
  await expect(page.locator("#view")).toHaveAttribute("data-view", "graph");
  await expect(page.locator(".inspector")).toContainText("ShuffledRowRDD");
});

test("a mistyped column is named with a suggestion", async ({ learner }) => {
  await learner.run(`spark.sql("SELECT idd FROM range(3)")`);
  await expect(learner.log).toContainText("UNRESOLVED_COLUMN.WITH_SUGGESTION");
  await expect(learner.log).toContainText("[`id`]. SQLSTATE: 42703; line 1 pos 7");
});
