// Homework from start to end: a challenge is solved, broken, handed in and marked.

import { AxeBuilder } from "@axe-core/playwright";
import { type Locator, type Page, expect } from "@playwright/test";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { drop } from "./event-logs";
import { type Learner, root, test, wordCount } from "./site";

const words = 'val words = sc.textFile("words.txt", 2).flatMap(_.split(" "))';
const total = 'println("total " + counts.values.sum().toInt)';
const start = `${words}\nval counts = words.repartition(2).map((_, 1)).groupByKey().mapValues(_.sum)\n${total}`;
const solution = `${words}\nval counts = words.map((_, 1)).reduceByKey(_ + _)\n${total}`;
const homework = `rddscope lesson 3
id: week3
title: Week 3
findings: off

=== text
Count the words.

=== file words.txt
${"to be or not to be\n".repeat(8)}
=== teacher file words.txt
a b c

=== goal
check: shuffles <= 1
Use **one** shuffle.

=== goal
check: printed total = 48
executors: 2
Keep the answer.

=== teacher goal
check: printed total = 3
check: shuffles <= 1
Do so for other words too.

=== hint
Count the shuffles.

=== hint
Which of them is needed?

=== scala
${start}

=== solution
${solution}

=== python
print("total", 0)
`;

const goals = (page: Page): Locator => page.locator("[data-goal]");

async function expectGoals(page: Page, ...states: string[]): Promise<void> {
  await expect.poll(() => goals(page).evaluateAll((all) => all.map((it) => it.getAttribute("data-goal")))).toEqual(states);
}

async function openHomework(learner: Learner, body = homework): Promise<void> {
  await learner.page.route("**/week3.txt", (route) => route.fulfill({ body }));
  await learner.open("?lesson=week3.txt");
}

async function seriousViolations(page: Page, part: string): Promise<string[]> {
  const { violations } = await new AxeBuilder({ page }).include(part).analyze();
  return violations.filter(({ impact }) => impact === "serious" || impact === "critical").map(({ id }) => id);
}

test("a challenge of the course is failed, then solved, and only that earns its tick", async ({ learner, page }) => {
  const file = readFileSync(`${root}/static/lessons/challenge-one-shuffle.txt`, "utf8");
  const mended = /^=== (?:scala )?solution\n([^]*?)(?=^=== |$(?![^]))/mu.exec(file)?.[1] ?? "";
  const entry = page.locator('#lessons a[href="?lesson=challenge-one-shuffle"]');
  await learner.open("?lesson=challenge-one-shuffle");
  await expect(page.locator(".goals")).toHaveAttribute("aria-busy", "false");
  await expect(page.locator('[data-goal="failed"]').first()).toContainText("Found shuffles");
  await expect(entry).not.toContainText("✓");

  await learner.editor.fill(`// Mine.\n${mended}`);
  await expect(page.locator(".goals")).toContainText("Run to check your changes");
  await learner.press("Run");
  await expect(page.locator(".goals")).toContainText("all met");
  await learner.press("Lessons");
  await expect(entry).toContainText("✓");
});

test("a failed goal goes to its run and step, and hints come in turn before the solution", async ({ learner, page }) => {
  await openHomework(learner);
  await expect(learner.log).toContainText("total 48");
  await expectGoals(page, "failed", "met", "failed");
  await expect(goals(page).first()).toContainText("Found shuffles = 2");
  expect(await learner.views()).toContain("Findings");
  expect(await seriousViolations(page, ".assignment")).toEqual([]);

  await goals(page).last().getByRole("button", { name: "Show why" }).click();
  await expect(page.locator(".advice")).toContainText("of a goal");
  await learner.settle();
  await expect(learner.log).not.toContainText("total");
  await learner.press("Go to end");
  await expect(learner.log).toContainText("total 3");
  await learner.press("Run");
  await expect(learner.log).toContainText("total 48");

  await learner.editor.fill(`// Mine.\n${start}`);
  await learner.press("Hint 1/2");
  await expect(page.getByRole("note")).toHaveText(["Count the shuffles."]);
  await expect(learner.button("Solution")).toHaveCount(0);
  await learner.press("Hint 2/2", "Solution");
  await page.getByRole("link", { name: /Open in the editor/ }).click();
  await expectGoals(page, "met", "met", "met");
  await page.goBack();
  await expect(learner.editor).toContainText("// Mine.");
});

test("the search finds a fault that changes the output, and opens that run", async ({ learner, page }) => {
  await learner.run(`val seen = sc.longAccumulator
val pairs = sc.parallelize(1 to 4, 2).map { n => seen.add(1); (0, n) }
pairs.reduceByKey(_ + _, 1).count()
println("seen " + seen.value)`);
  await learner.press("Try to break it");
  const [panel, breaking] = [page.locator("#break"), page.locator('[data-trials="breaking"] li').first()];
  await expect(panel).toContainText(/All \d+ faults were tried/);
  await expect(breaking).toContainText("“seen 6” in place of “seen 4”");
  await expect(page.locator('[data-trials="worst"]')).toContainText("Extra tasks");
  expect(await seriousViolations(page, "#break")).toEqual([]);
  await breaking.getByRole("button", { name: "Open this run" }).click();
  await expect(page.locator(".fault-mark.reached")).toHaveCount(1);
  await learner.press("Go to end");
  await expect(learner.log).toContainText("seen 6");
});

test("a search can be cancelled, which ends its workers", async ({ learner, page }) => {
  await learner.run(`${wordCount}\nfor (_ <- 1 to 9) counts.sortByKey().count()`);
  await learner.press("Try to break it");
  await expect(page.locator('[data-trials="worst"]')).toBeVisible();
  await learner.press("Cancel");
  await expect(page.locator("#break")).toContainText("Cancelled after");
  await expect(page.locator("#break")).not.toContainText("✓");
  // If the search still had its workers, this run would need others.
  await learner.press("Run");
  await expect.poll(async () => (await learner.workers()).filter((name) => name === "driver")).toHaveLength(1);
});

test("a submission is handed in, and a folder is marked with each bad file failing alone", async ({ learner, page }, info) => {
  await openHomework(learner);
  await learner.editor.fill(solution);
  await page.getByLabel("Your name").fill("=Ada <b>");
  const handedIn = await learner.download("Download submission");

  const folder = info.outputPath("week3");
  mkdirSync(folder, { recursive: true });
  const files = {
    "a-loops.py": "while True: pass",
    "b-ada.submission.json": handedIn,
    "c-cut.submission.json": handedIn.slice(0, 40),
    "d-cheats.py": 'print("total 48")',
    "e-unchanged.scala": start,
    "notes.docx": "",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(`${folder}/${name}`, text);
  await learner.press("Files");
  await page.getByLabel("Mark a folder").setInputFiles(folder);
  const marks = page.getByRole("dialog", { name: /Marks/ });
  await expect(marks).toContainText("5 submissions are marked");
  await expect(marks.locator(".score")).toHaveText(["0/3", "3/3", "0/3", "2/3", "1/3"]);
  await expect(marks.locator("tbody tr")).toContainText(["time limit", "=Ada <b>", "damaged", "Found printed total = 48", "Found shuffles = 2"]);
  await expect(marks).toContainText("week3/notes.docx");
  expect(await seriousViolations(page, ".marking")).toEqual([]);

  const csv = await learner.download("Download CSV");
  expect(csv).toMatch(/^submission,passed,total,/);
  expect(csv).toContain("week3/b-ada.submission.json,3,3,3,'=Ada <b>");
  const download = page.waitForEvent("download");
  await marks.getByRole("button", { name: "results.json" }).nth(1).click();
  expect(JSON.parse(readFileSync(await (await download).path(), "utf8"))).toMatchObject({ score: 3 });

  await learner.press("Close");
  await drop(page, "renamed.json", handedIn);
  await expect(marks.locator(".score")).toHaveText(["3/3"]);

  await page.goto(/http\S+?#share=[\w.-]+/.exec(csv.split("e-unchanged")[1])?.[0] ?? "");
  await expect(page.getByRole("alert")).toContainText("week3/e-unchanged.scala, goal 1 of “Week 3”. Found shuffles = 2");
  await learner.press("Go to end");
  await expect(learner.editor).toContainText("groupByKey");
  await expect(learner.log).toContainText("total 48");
  await drop(page, "week3.submission.json", handedIn);
  await expect(page.getByRole("alert")).toContainText("Open the lesson that has their goals");
});

test("a link to a teacher's file carries only the students' copy, and replaces nothing", async ({ learner, page }) => {
  await learner.open();
  await learner.press("Lessons");
  await page.getByLabel("Open a lesson file").setInputFiles({ name: "week3.txt", mimeType: "text/plain", buffer: Buffer.from(homework) });
  await expect(goals(page)).toHaveCount(3);
  const link = await learner.shared("Link");
  await expect(page.locator("#share")).toContainText("the students' copy");
  await page.goto(link);
  await expectGoals(page, "failed", "met");
  await learner.open("?lesson=own:week3");
  await expect(goals(page)).toHaveCount(3);

  await goals(page).last().getByRole("button", { name: "Show why" }).click();
  await learner.press("Go to end");
  await expect(learner.log).toContainText("total 3");
  const linkToRun = await learner.shared("Link");
  await expect(page.locator("#share")).toContainText("does not carry the teacher's words.txt");
  await page.goto(linkToRun);
  await learner.press("Go to end");
  await expect(learner.log).toContainText("total 48");
});

test("a wrong figure and a moment that never comes are named at their lines", async ({ learner, page }) => {
  await openHomework(learner, homework.replace("Count the words.", "It takes {7 = jobs} jobs.\n=== note\nat: after job 9\nNever."));
  await expect(page.locator(".mistakes li")).toHaveText([/line 7/i, /line 9/i]);
});
