import { expect } from "@playwright/test";
import { test } from "./site";

test("the reference finds an operator, draws its example and opens it in the editor", async ({ learner, page }) => {
  const reference = page.getByRole("dialog", { name: "Operator reference" });
  await learner.open("?lang=scala&code=");
  await learner.press("Operators");
  await page.keyboard.type("no such thing");
  await expect(reference).toContainText("No operator matches “no such thing”");
  await reference.getByRole("searchbox").fill("DUPLICATES");
  await reference.getByRole("button", { name: "distinct" }).click();
  await expect(reference.locator("[data-stage]")).toHaveCount(2);
  await expect(reference.locator(".result")).toContainText("Array(4, 2, 1, 5)");

  await reference.getByRole("link", { name: "Open in the editor" }).click();
  await expect(reference).toBeHidden();
  await expect(learner.editor).toContainText("nums.distinct()");
  await expect(learner.log).toContainText("Array(4, 2, 1, 5)");
});

test("the editor completes an operator's name after a dot, and only there", async ({ learner, page }) => {
  const options = page.locator(".editor").getByRole("option");
  await learner.open("?lang=scala&code=");
  await learner.editor.pressSequentially("rdd.groupByK");
  await expect(options).toHaveText(["groupByKeywide", "groupByKeyAndWindowstreaming"]);
  await options.first().click();
  await expect(learner.editor).toHaveText("rdd.groupByKey");

  await learner.editor.pressSequentially(".co");
  await expect(options.first()).toBeVisible();
  await learner.editor.pressSequentially(" // a.co");
  await page.keyboard.press("Control+Space");
  await expect(options).toHaveCount(0);
});
