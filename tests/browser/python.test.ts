// The page's side of Python: the switch, the editor, links and fused operators.

import { expect } from "@playwright/test";
import { linkTo, test } from "./site";

const wordCount = `lines = sc.parallelize(["to be or", "not to be", "to see"], 3)
counts = lines.flatMap(str.split).map(lambda w: (w, 1)).reduceByKey(lambda a, b: a + b)
print("answer", sorted(counts.collect()))`;

test("a word count's records are whole, and the JVM's relays are narrow", async ({ learner, page }) => {
  await learner.open("?lesson=laziness&lang=python");
  await learner.press("Go to end", "Spark's RDDs");
  await expect(page.locator(".column .title", { hasText: "JVM" })).toHaveCount(2);
  await expect(page.locator("[data-rdd] [data-record]").filter({ hasText: "…" })).toHaveCount(0);
});

test("fused operators stand inside their PythonRDD, and a record is followed through them", async ({ learner, page }) => {
  await learner.open(linkTo(wordCount, "python"));
  await expect(learner.log).toContainText("answer [('be', 2), ('not', 1), ('or', 1), ('see', 1), ('to', 3)]");
  await learner.press("Spark's RDDs");
  await expect(page.locator('[data-fused-into="1"] .title')).toContainText(["flatMap", "map"]);
  await expect(page.locator('[data-python-rdd="1"]')).toHaveCount(1);
  await page.locator('[data-stage="1"] [data-record]', { hasText: "('be', 2)" }).last().click();
  await expect(page.locator('[data-rdd="0"] [data-light="followed"]')).toHaveText([/to be.*or/, /not to.*be/]);

  await learner.press("Show everything again");
  await learner.enter("sc.range(1).collect()");
  await learner.press("All RDDs");
  await page.locator('[data-fused-into="1"] .heading').first().press("Enter");
  await expect(page.locator(".inspector")).toContainText("they are all PythonRDD[1]");
  expect(await page.locator(".page").textContent()).not.toMatch(/10737\d{5}/);
});

test("the switch makes the editor a Python one, and a draft and a link keep the language", async ({ learner, page }) => {
  await learner.run("");
  await page.getByRole("combobox", { name: "Programming language" }).selectOption("Python");
  await learner.editor.pressSequentially("if True:\nprint(6 * 7)");
  await expect(page.locator(".cm-line").last()).toHaveText(/^ {4}print/);
  await expect(page.locator(".token-keyword").first()).toHaveText("if");
  await page.reload();
  await expect(learner.log).toContainText("42");
  await learner.press("Share");
  await page.goto(await page.getByRole("textbox", { name: "Link", exact: true }).inputValue());
  await learner.enter("2 ** 5");
  await expect(learner.log).toContainText(">>> 2 ** 532");
});

test("Python pasted under Scala offers the switch, which keeps undo, and Tab passes through the editor", async ({ learner, page }) => {
  await learner.open("?lesson=laziness");
  await page.locator(".lesson .card").focus();
  for (const key of ["Tab", "Tab"]) await page.keyboard.press(key);
  await expect(page.getByRole("combobox", { name: "Programming language" })).toBeFocused();
  await expect(page).not.toHaveURL(/draft=/);

  await learner.editor.fill(wordCount);
  await learner.press("Run", "Switch to Python");
  await expect(learner.log).toContainText("answer [('be', 2)");
  await learner.editor.click();
  await page.keyboard.press("Control+z");
  await expect(learner.editor).toContainText("val lines");
  await page.keyboard.press("Tab");
  await expect(learner.editor).toBeFocused();
});
