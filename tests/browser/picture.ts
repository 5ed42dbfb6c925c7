// What can be said of any picture of a program.

import { type Page, expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { linkTo, root } from "./site";

/** One of the programs of a realistic size in `tests/pictures`. */
export function picture(file: string): { code: string; link: string } {
  const code = readFileSync(`${root}/tests/pictures/${file}`, "utf8");
  return { code, link: linkTo(code, file.endsWith(".py") ? "python" : "scala") };
}

/** The heading of each box of My program, such as `links groupByKey`. */
export function headings(page: Page): Promise<string[]> {
  return page.locator("[data-call] .title").allTextContents();
}

/** Text that is smaller than `least` pixels on screen or sticks out of its box, and anything that overlaps. */
export function flaws(page: Page, least = 12): Promise<string[]> {
  return page.locator("svg.graph").evaluateAll((graphs, least) => {
    const found: string[] = [];
    for (const graph of graphs) {
      const texts = [...graph.querySelectorAll<SVGTextElement>("text, tspan")].filter((text) => text.textContent);
      for (const text of texts) {
        const size = parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM()?.a ?? 0);
        if (size < least - 0.01) found.push(`${size} px: ${text.textContent}`);
        const box = text.closest(".partition")?.querySelector(".box")?.getBoundingClientRect();
        if (box && text.getBoundingClientRect().right > box.right + 1) found.push(`sticks out: ${text.textContent}`);
      }
      // A line of text is measured with the space above and below its letters.
      for (const [selector, slack] of [["text, .opener rect", 5], [".partition .box, .action rect", 0], [".stage", 0]] as const) {
        const boxes = [...graph.querySelectorAll(selector)].filter((it) => !it.matches(".opener text")).map((it) => ({ it, at: it.getBoundingClientRect() }));
        for (const [index, { it, at }] of boxes.entries()) {
          const meets = (other: DOMRect): boolean =>
            Math.min(at.right, other.right) - Math.max(at.left, other.left) > 0.5 &&
            Math.min(at.bottom, other.bottom) - Math.max(at.top, other.top) > slack * (least / 12) * 1.35;
          const other = boxes.slice(0, index).find((other) => meets(other.at));
          if (other) found.push(`overlap: ${other.it.textContent} and ${it.textContent} (${selector})`);
        }
      }
    }
    return found;
  }, least);
}

/** Each box is headed by words of the program: an operation of its line, and perhaps a variable. */
export async function expectOwnWords(page: Page, code: string, name: string): Promise<void> {
  const boxes = await page.locator("[data-call]").evaluateAll((all) =>
    all.map((box) => ({ line: Number(box.getAttribute("data-line")), call: box.querySelector(".heading")?.ariaLabel ?? "" })),
  );
  const lines = code.split("\n");
  for (const { line, call } of boxes.filter(({ call }) => !/CheckpointRDD|^toDouble,/u.test(call))) {
    const [, variable, operation] = /^(?:(\S+) = )?(\S+), line/u.exec(call) ?? [];
    expect(lines[line - 1], `${name}: ${call}`).toContain(operation);
    if (variable) expect(code, `${name}: ${call}`).toContain(variable);
  }
}
