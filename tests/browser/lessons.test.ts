import { expect } from "@playwright/test";
import { readdirSync } from "node:fs";
import { root, test } from "./site";

const ids = readdirSync(`${root}/static/lessons`).map((file) => file.replace(".txt", "")).filter((id) => id !== "course");

test("the first visit shows a lesson that has run, and Lessons links to them all", async ({ learner, page }) => {
  await learner.open();
  await expect(page.getByText("Lesson 1 of")).toBeVisible();
  await expect(page.locator('[data-partition][data-state~="done"]').first()).toBeVisible();
  await learner.press("Lessons");
  for (const id of ids) await expect(page.locator(`#lessons a[href="?lesson=${id}"]`)).toBeVisible();

  await page.getByRole("link", { name: "Caching" }).click();
  await expect(learner.editor).toContainText(".cache()");
  await page.goBack();
  await expect(page.getByText("Lesson 1 of")).toBeVisible();
});

for (const id of ids) {
  test(`lesson ${id} runs to its end`, async ({ learner, page }) => {
    await learner.open(`?lesson=${id}`);
    await expect(learner.log).toContainText("Array(");
    await expect(learner.log.locator(".error")).toHaveCount(0);
    await expect(page.locator("[data-partition]").first()).toBeInViewport();
    const recomputed = await page.locator('[data-partition][data-state~="recomputed"]').count();
    expect(recomputed > 0).toBe(id.startsWith("lost-"));
  });
}

test("a draft outlives lessons, links and edits to them", async ({ learner, page }) => {
  await learner.open();
  await learner.editor.fill('println("mine")');
  await learner.run("1 + 1");
  await learner.open();
  await expect(learner.log).toHaveText("mine");

  await learner.open("?lesson=stages");
  await learner.editor.fill('println("another")');
  await learner.press("Lessons");
  await page.getByRole("link", { name: 'println("mine")' }).click();
  await expect(learner.log).toHaveText("mine");
});
