// Links, embedding and exports, with what can go wrong with each.

import { type Page, expect } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { drop } from "./event-logs";
import { Learner, linkTo, root, test, wordCount } from "./site";

const markup = '</svg></style><script>alert(1)</script><img src=x onerror=alert(1)>';

/** Parses an exported file as a browser would, and lists the names of its elements. */
function elements(page: Page, file: string, type: DOMParserSupportedType): Promise<string[]> {
  return page.evaluate(
    ({ file, type }) => [...new DOMParser().parseFromString(file, type).querySelectorAll("*")].map((it) => it.localName),
    { file, type },
  );
}

test("one link holds the code, the cluster, the faults and the step, and leaves the draft alone", async ({ learner, page }) => {
  await learner.run(wordCount);
  await learner.set("Executors", 3);
  await learner.goToTaskOn(1);
  await learner.press("Kill executor 1", "Step forward");
  const [step, trace] = [await learner.scrubber.inputValue(), await learner.trace()];
  const link = await learner.shared("Link");
  await page.keyboard.press("Escape");
  await learner.editor.fill("val mine = 1");

  await page.goto(link);
  await learner.settle();
  await expect(learner.scrubber).toHaveValue(step);
  expect(await learner.trace()).toEqual(trace);
  await learner.open();
  await expect(learner.editor).toHaveText("val mine = 1");
});

test("a link holds an edit that has not run, the pinned run, the job and small data", async ({ learner, page, browser }) => {
  const code = 'val lines = sc.textFile("mine.txt", 2).cache()\nprintln(lines.count())\nprintln(lines.first())';
  await learner.run("");
  await drop(page, "mine.txt", "to be\nor not");
  await expect(page.getByRole("alert")).toContainText("mine.txt");
  await learner.editor.fill(code);
  await learner.press("Run");
  await expect(learner.log).toContainText("to be");
  await learner.show("Compare");
  await learner.press("Pin this result");
  await learner.show("Graph");
  await learner.goToTaskOn(1);
  await learner.press("Kill executor 1", "Go to end", "Step back", /^Job 0/);
  await learner.editor.fill(`${code}\nval unfinished =`);
  const [step, trace] = [await learner.scrubber.inputValue(), await learner.trace()];
  const link = await learner.shared("Link");
  await expect(page.locator("#share")).toContainText("The link carries your data: mine.txt");

  const receiver = new Learner(await browser.newPage(), learner.site);
  await receiver.open(link.slice(learner.site.length));
  await expect(receiver.scrubber).toHaveValue(step);
  await expect(receiver.editor).toContainText("val unfinished =");
  await expect(receiver.button(/^Job 0/)).toHaveAttribute("aria-pressed", "true");
  expect(await receiver.trace()).toEqual(trace);
  await receiver.show("Compare");
  await expect(receiver.page.locator('[data-figure="tasks"]')).toHaveText(["4", "3"]);
  await receiver.editor.fill(code);
  await receiver.page.reload();
  await expect(receiver.log).toContainText("to be");
  await receiver.page.close();

  await drop(page, "mine.txt", "x".repeat(200_000));
  await expect(page.locator("#share")).toContainText("The link does not carry mine.txt");
});

test("a link holds the card and the step of a lesson on a log, and one of version 3 opens", async ({ learner, page }) => {
  await learner.open("?lesson=real-failure");
  await learner.press("Next ›", "Next ›", "Step back");
  const step = await learner.scrubber.inputValue();
  await page.goto(await learner.shared("Link"));
  await expect(learner.scrubber).toHaveValue(step);
  await expect(page.locator("[data-card]")).toHaveAttribute("data-card", "2");

  await learner.open(`#share=${await readFile(`${root}/tests/fixtures/share-3.txt`, "utf8")}`);
  await expect(page.locator(".lesson")).toContainText("One job did it");
  await expect(page.locator(".fault-mark.reached")).toHaveCount(1);
  await learner.press("Go to end");
  await expect(learner.log.locator(".printed")).toHaveText("3");
});

test("embed, projector and theme outlast an edit and a change of lesson", async ({ learner, page }) => {
  await learner.open("?lesson=stages&projector&theme=dark");
  await learner.editor.fill("1");
  await learner.press("Lessons");
  await page.locator('#lessons a[href="?lesson=caching"]').click();
  await expect(page).toHaveURL(/\?lesson=caching&projector&theme=dark$/);
  await learner.press("Menu");
  await page.getByRole("combobox", { name: "Theme" }).selectOption("Light");
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");

  await learner.open("?lesson=stages&embed=code");
  await learner.editor.fill("2");
  await page.reload();
  await expect(learner.editor).toHaveText("2");
  await expect(learner.button("Lessons")).toHaveCount(0);
});

test("the handout has every job's pictures, whatever is selected", async ({ learner, page }) => {
  await learner.run("sc.parallelize(1 to 2, 1).count()\nsc.range(0, 2, 1, 1).count()");
  await learner.press("Share");
  const plain = await learner.download(/^Handout/);
  await learner.press(/^Job 0/);
  await page.locator("[data-rdd] .heading").first().click();
  await learner.press("Share");
  expect(await learner.download(/^Handout/)).toBe(plain);
  await expect(learner.button(/^Job 0/)).toHaveAttribute("aria-pressed", "true");
});

test("a link of version 1 opens, and a cut-off one says so and keeps the learner's code", async ({ learner, page }) => {
  const link = (await readFile(`${root}/tests/fixtures/share-1.txt`, "utf8")).trim();
  await learner.open(`#share=${link}`);
  await expect(learner.scrubber).toHaveValue("12");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Timeline");
  await learner.press("Settings");
  await expect(page.getByRole("textbox", { name: "spark.sql.adaptive.enabled" })).toHaveValue("false");
  await expect(page.getByRole("textbox", { name: "spark.sql.shuffle.partitions" })).toHaveValue("4");
  await page.keyboard.press("Escape");

  await learner.editor.fill("val mine = 1");
  await learner.open(`#share=${link.slice(0, -9)}`);
  await expect(page.getByRole("alert")).toContainText("cut off");
  await expect(learner.editor).toHaveText("val mine = 1");
  await learner.open(linkTo("f(1, 2)").slice(0, -6));
  await expect(page.getByRole("alert")).toContainText("cut off");
});

test("code that the browser would not store is never replaced unasked", async ({ learner, page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = (): void => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await learner.run("1");
  await learner.editor.fill("val mine = 1");
  await page.evaluate(() => (location.hash = "elsewhere"));
  await learner.press("Lessons");
  const asked = page.waitForEvent("dialog").then(async (dialog) => dialog.dismiss().then(() => dialog.message()));
  await page.locator('a[href="?lesson=stages"]').click();
  expect(await asked).toContain("could not store your code");
  await expect(learner.editor).toHaveText("val mine = 1");
});

test("the embed code gives a run that fits its frame and steps", async ({ learner, page }) => {
  await learner.run(wordCount);
  await page.setContent((await learner.shared("For slides or a course site")).replace('"960"', '"720"').replace('"600"', '"440"'));
  const frame = page.frameLocator("iframe");
  await expect(frame.locator('[data-rdd="3"] [data-state="done"]')).toHaveCount(3);
  await expect(frame.getByRole("button", { name: "Lessons" })).toHaveCount(0);
  await expect(frame.getByRole("link", { name: /Open in rddscope/ })).toHaveAttribute("href", /#share=3\./);
  expect(await frame.locator("html").evaluate((html) => [html.scrollWidth, html.scrollHeight])).toEqual([720, 440]);
  await frame.getByRole("button", { name: "Go to start" }).click();
  await expect(frame.locator("[data-rdd]")).toHaveCount(0);
});

test("exports stand alone, and markup in a record or the code stays text", async ({ learner, page }) => {
  await learner.run(`sc.parallelize(Seq("${markup}", "<b>\\u0001"), 2).collect()`);
  await learner.press("Share");
  const svg = await learner.download("Graph as SVG");
  expect(svg).toContain("&lt;b&gt;");
  expect(svg).not.toMatch(/var\(|href|url\((?!#|data:)/);
  const drawn = new Set(await elements(page, svg, "image/svg+xml"));
  for (const name of ["script", "img", "parsererror"]) expect(drawn).not.toContain(name);
  expect(drawn).toContain("tspan");
  expect((await learner.download("Graph as PNG")).slice(1, 4)).toBe("PNG");

  const last = Number(await learner.scrubber.inputValue());
  const handout = await learner.download(/^Handout/);
  expect(handout.match(/data-step="/g)).toHaveLength(last + 1);
  expect(handout).toContain("&lt;script&gt;");
  const starting = handout.split("<figure>").filter((figure) => /starts <strong>task/.test(figure));
  expect(starting.map((figure) => figure.match(/data-state="running"/g)?.length)).toEqual([1, 2]);
  const printed = await elements(page, handout, "text/html");
  for (const name of ["script", "img"]) expect(printed).not.toContain(name);
  expect(printed.filter((name) => name === "figure").length).toBeGreaterThan(4);
  await expect(learner.scrubber).toHaveValue(String(last));
});
