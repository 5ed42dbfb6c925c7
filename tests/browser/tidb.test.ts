import { type Page, expect } from "@playwright/test";
import { type Learner, test } from "./site";

const program = `TiDB.execute("create table bank.accounts (id int primary key, name varchar(20), balance int)")
TiDB.execute("insert into bank.accounts values (1, '<b>ana</b>', 10), (2, 'ben', 20)")
spark.sql("select id, name, balance + 5 as balance from tidb_catalog.bank.accounts")
  .write.format("tidb").options(TiDB.options).option("database", "bank").option("table", "accounts")
  .option("replace", "true").mode("append").save()`;

const cells = (page: Page) => page.locator('[data-table="bank.accounts"] [data-cell]');

/** Crashes the driver there, lets the locks expire, and has the console read the table. */
async function crash(learner: Learner, when: "before" | "after"): Promise<void> {
  await learner.run(program);
  await learner.page.getByRole("tab", { name: "Tables" }).click();
  await learner.press(when, "Crash driver");
  await expect(learner.page.locator(".narration")).toContainText("The driver crashes");
  await expect(learner.page.locator("[data-locks]")).toHaveText(when === "before" ? "2 locks" : "1 lock");
  await learner.press("Go to end", "Stall 30 s");
  await learner.enter('println("sum " + TiDB.query("select sum(balance) from bank.accounts").mkString)');
  await expect(learner.page.locator("[data-locks]")).toHaveText("0 locks");
}

test("a crash just before the commit point leaves the old table", async ({ learner, page }) => {
  await crash(learner, "before");
  await expect(cells(page)).toHaveText(["1", "<b>ana</b>", "10", "2", "ben", "20"]);
  await expect(page.locator("[data-transaction]")).toHaveText("Rolled back");
  await expect(learner.log).toContainText("sum [30]");
  await page.getByRole("tab", { name: "Keys" }).click();
  await expect(page.locator('[data-key="t100_r2"]')).toContainText("Rollback");
});

test("a crash just after the commit point leaves the new table", async ({ learner, page }) => {
  await crash(learner, "after");
  await expect(cells(page)).toHaveText(["1", "<b>ana</b>", "15", "2", "ben", "25"]);
  await expect(page.locator("[data-transaction]")).toContainText("Committed");
  await expect(learner.log).toContainText("sum [40]");
  await page.getByRole("tab", { name: "Job monitor" }).click();
  await expect(page.locator('[data-phase="CommitSecondaries"]')).toHaveAttribute("data-progress", "pending");
  await expect(page.locator("[data-scan]")).toContainText("2 sent to Spark");
});
