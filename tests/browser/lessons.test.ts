import { AxeBuilder } from "@axe-core/playwright";
import { type Page, expect } from "@playwright/test";
import { readFileSync, readdirSync } from "node:fs";
import { expectOwnWords, flaws } from "./picture";
import { type Learner, root, test } from "./site";

const file = (id: string) => readFileSync(`${root}/static/lessons/${id}.txt`, "utf8");
const ids = [...file("course").matchAll(/^([\w-]+):/gmu)].map((match) => match[1] ?? "");
const card = (page: Page) => page.locator(".lesson .card");

async function predict(learner: Learner, answer: string): Promise<void> {
  await learner.page.getByLabel("Your prediction").fill(answer);
  await learner.page.keyboard.press("Enter");
}

async function choose(learner: Learner, id: string): Promise<void> {
  await learner.press("Lessons");
  await learner.page.locator(`#lessons a[href="?lesson=${id}"]`).click();
  await expect(learner.page.locator("#lesson-title")).toHaveText(/^title: (.*)$/mu.exec(file(id))?.[1] ?? "");
  await learner.settle();
}

/** In each language that the lesson has. */
async function expectClearPicture(learner: Learner, id: string): Promise<void> {
  const { page } = learner;
  const programs = [...file(id).matchAll(/^=== (scala|python)\n([^]*?)(?=^=== |$(?![^]))/gmu)];
  const language = page.getByRole("combobox", { name: "Programming language" });
  for (const [index, [, name, code]] of programs.entries()) {
    if (index > 0) await language.selectOption({ index: name === "python" ? 1 : 0 });
    await expect(page.getByRole("textbox", { name: new RegExp(`^${name} program$`, "iu") }), id).toBeVisible();
    await learner.settle();
    await learner.press("Go to end");
    expect(await flaws(page), `${id} in ${name}`).toEqual([]);
    await learner.show("Graph");
    await learner.button("My program").click();
    await expectOwnWords(page, code, `${id} in ${name}`);
    expect(await flaws(page), `${id} in ${name}`).toEqual([]);
  }
  // The choice is remembered, and the next lesson is to open in Scala.
  if (programs.length > 1) {
    await language.selectOption({ index: 0 });
    await learner.settle();
  }
}

test("the first visit shows a lesson's lineage, and fetches no other", async ({ learner, page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url().slice(learner.site.length)));
  await learner.open();
  await expect(page.getByText("Lesson 1 of")).toBeVisible();
  await expect(page.locator("[data-partition]").first()).toBeVisible();
  expect(fetched.filter((path) => /\.(txt|ftl)$/u.test(path)).sort()).toEqual([
    "lessons/course.txt",
    "lessons/laziness.txt",
    "text/languages.txt",
  ]);

  await choose(learner, "caching");
  await page.goBack();
  await expect(page.getByText("Lesson 1 of")).toBeVisible();
});

test("every lesson file is in the course", () => {
  expect(readdirSync(`${root}/static/lessons`).sort()).toEqual([...ids, "course"].map((id) => `${id}.txt`).sort());
});

// One page serves a whole chapter, since loading it costs more than a lesson does.
for (const chapter of file("course").split(/^# /mu).slice(1)) {
  const lessons = ids.filter((id) => chapter.includes(`\n${id}:`));
  test(`every lesson opens and runs: ${chapter.split("\n")[0]}`, async ({ learner, page }) => {
    test.slow();
    await learner.open("?lang=scala&code=");
    for (const id of lessons) {
      await choose(learner, id);
      await expect(page.locator(".notice"), id).toHaveCount(0);
      await expect(page.locator(".mistakes"), id).toHaveCount(0);
      const [step, last] = [await learner.scrubber.inputValue(), await learner.scrubber.getAttribute("max")].map(Number);
      expect(last, id).toBeGreaterThan(1);
      expect(step < last, `${id} opens before its end only if it asks`).toBe(file(id).includes("=== question"));
      await learner.press("Go to end");
      // A challenge may start with a program that fails.
      if (!file(id).includes("=== goal")) {
        await expect(page.locator(".console .error"), id).toHaveCount(/^(\[scala\] )?error:/mu.test(file(id)) ? 1 : 0);
      }
      await expect(card(page), id).not.toBeEmpty();
      await expectClearPicture(learner, id);
    }
  });
}

test("a prediction is judged by the trace, also after an edit, and progress is kept", async ({ learner, page }) => {
  await learner.open("?lesson=stages");
  await learner.press("Next ›");
  await expect(page.locator("[data-stage]")).toHaveCount(0);
  await predict(learner, "2");
  await expect(card(page)).toContainText("Not quite. The answer: 3");
  await expect(page.locator("[data-stage]")).toHaveCount(3);

  await learner.editor.fill("sc.parallelize(1 to 4, 2).distinct().count()");
  await learner.press("Run");
  await predict(learner, " 2 ");
  await expect(card(page)).toContainText("Right: 2");
  await expect(card(page)).toContainText("before your changes");
  await learner.press("Next ›", "Show me");
  await expect(card(page)).toContainText("The answer: 4");

  await learner.open("?lesson=laziness");
  await learner.press("Lessons");
  await expect(page.locator('#lessons a[href="?lesson=stages"]')).toContainText("1/2 ✓");
});

test("partitions are picked in the graph or by keyboard", async ({ learner, page }) => {
  await learner.open("?lesson=lost-partition");
  await learner.press("Next ›");
  for (const partition of [1, 2, 2]) await page.locator(`[data-rdd="1"] [data-partition="${partition}"]`).click();
  await expect(page.getByRole("complementary", { name: "Inspector" })).toHaveCount(0);
  await learner.button("p4").press("Space");
  await learner.press("Check");
  await expect(card(page)).toContainText("Right: p1, p4");
  await expect(page.locator('[data-rdd="1"] [data-state~="recomputed"]')).toHaveCount(2);
});

test("a note and its step lead to each other", async ({ learner, page }) => {
  await learner.open("?lesson=laziness");
  await learner.press("Next ›", "Show me", "Next ›");
  const step = Number(await learner.scrubber.inputValue());
  await expect(page.locator("[data-stage]")).toHaveCount(2);
  await learner.press("Go to end");
  await expect(card(page)).toContainText("One action made 1 job of 6 tasks");
  await learner.goTo(step);
  await expect(card(page)).toContainText("Only now does Spark start a job");
});

test("a lesson switches to Python in place, and the course goes on in Python", async ({ learner, page }) => {
  await learner.open("?lesson=two-languages");
  await learner.press("Next ›", "Show me");
  await expect(card(page)).toContainText("The answer: 3");
  await page.getByRole("combobox", { name: "Programming language" }).selectOption("Python");
  await expect(page.locator(".cm-content")).toContainText("lambda");
  await predict(learner, "4");
  await expect(card(page)).toContainText("Right: 4");
  await choose(learner, "stages");
  await expect(page.locator(".cm-content")).toContainText("lambda");
});

test("a lesson opens before its answer, and stepping neither skips the question nor earns the tick", async ({ learner, page }) => {
  await learner.open("?lesson=pipelining");
  await expect(learner.log).not.toContainText("mfmfmf");
  await learner.press("Go to end");
  await expect(page.getByLabel("Your prediction")).toBeVisible();
  await learner.press("Lessons");
  const entry = page.locator('#lessons a[href="?lesson=pipelining"]');
  await expect(entry).not.toContainText("✓");
  await page.keyboard.press("Escape");
  await predict(learner, "m, f, m, f, m, f");
  await learner.press("Next ›", "Lessons");
  await expect(entry).toContainText("1/1 ✓");
});

test("a later visit resumes at the lesson, the card and the language, until a draft is made", async ({ learner, page }) => {
  await learner.open("?lesson=stages&lang=python");
  await learner.press("Next ›", "Next ›");
  await learner.open();
  await expect(page.locator("#lesson-title")).toHaveText("Stages are cut at shuffles");
  await expect(page.locator(".cm-content")).toContainText("lambda");
  await expect(card(page)).toHaveAttribute("data-card", "2");
  await learner.editor.fill('print("mine")');
  await learner.open();
  await expect(learner.log).toHaveText("mine");
});

test("a Python lesson gives the same answer when an executor is killed", async ({ learner, page }) => {
  await learner.open("?lesson=laziness&lang=python");
  await learner.press("Go to end");
  await expect(learner.log).toContainText("('to', 3)");
  const answer = await learner.log.innerText();
  const steps = await learner.trace();
  await learner.goTo(steps.findIndex(({ event }) => "StageCompleted" in event));
  await learner.press("Kill executor 1", "Go to end");
  await expect(page.locator('[data-partition][data-state~="recomputed"]').first()).toBeVisible();
  expect(await learner.log.innerText()).toBe(answer);
});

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

test("cards, the list and the reference have no serious accessibility fault", async ({ learner, page }) => {
  const faultsIn = async (part: string) => {
    const { violations } = await new AxeBuilder({ page }).include(part).analyze();
    return violations.filter(({ impact }) => impact === "serious" || impact === "critical").map(({ id }) => id);
  };
  await learner.open("?lesson=lost-partition");
  await learner.press("Next ›", "p1");
  expect(await faultsIn(".lesson")).toEqual([]);
  await learner.press("Check", "Lessons");
  expect(await faultsIn("#lessons")).toEqual([]);
  await page.keyboard.press("Escape");
  await learner.press("Operators");
  await expect(page.locator(".example .graph")).toBeVisible();
  expect(await faultsIn("#reference")).toEqual([]);
});
