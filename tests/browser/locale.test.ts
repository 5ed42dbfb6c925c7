import { expect } from "@playwright/test";
import { test } from "./site";

test("Chinese replaces every word, keeps the code and the step, and is remembered", async ({ learner, page }) => {
  await learner.open("?lesson=stages");
  await learner.editor.fill("sc.parallelize(1 to 2, 1).foreach(println)");
  await learner.press("Run", "Step back");
  const step = await learner.scrubber.inputValue();
  await learner.press("Menu");
  await page.getByLabel("Language", { exact: true }).selectOption("中文");

  await expect(page.locator("html")).toHaveAttribute("lang", "zh");
  await expect(page.getByLabel("语言", { exact: true })).toBeFocused();
  await expect(page.locator("#lesson-title")).toHaveText("阶段在 shuffle 处切分");
  await expect(page.locator(".lesson")).toContainText("调度器从行动操作往回走");
  await expect(learner.log).toContainText("这些内容打印在执行器上");
  await expect(page.locator(".cm-content")).toHaveText("sc.parallelize(1 to 2, 1).foreach(println)");
  await expect(page.getByRole("slider", { name: "步骤" })).toHaveValue(step);
  await learner.press("跳到结尾");
  await expect(page.getByText("程序结束").first()).toBeVisible();

  await page.reload();
  await expect(learner.button("运行")).toBeVisible();
  await learner.open("?lesson=stages&locale=en");
  await expect(learner.button("Run")).toBeVisible();
});

test("a change of language keeps the card and its answer", async ({ learner, page }) => {
  await learner.open("?lesson=stages");
  await learner.press("Next ›", "Show me", "Menu");
  await page.getByLabel("Language", { exact: true }).selectOption("中文");
  await expect(page.locator(".verdict")).toHaveText("答案是：3");
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the page starts in Chinese, and what a translation lacks is English", async ({ learner, page }) => {
    await page.route("**/text/zh/lessons/laziness.txt", (route) => route.fulfill({ status: 404 }));
    await learner.open();
    await expect(learner.button("课程")).toBeVisible();
    await expect(page.locator(".lesson")).toContainText("is a collection");
  });
});
