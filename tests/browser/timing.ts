// What the benchmarks share. Each figure is printed, and one over its budget fails the run.

import { type Browser, type Page, expect } from "@playwright/test";

export function report(name: string, value: number, budget: number, unit: string): void {
  console.log(`${name}: ${Math.round(value)} ${unit} (budget ${budget} ${unit})`);
  expect.soft(value, name).toBeLessThanOrEqual(budget);
}

export function quantile(values: number[], fraction: number): number {
  return [...values].sort((a, b) => a - b)[Math.floor((values.length - 1) * fraction)];
}

/** A tab with an empty cache. The browser needs both cores for a while to open its window. */
export async function idleTab(browser: Browser): Promise<Page> {
  const page = await browser.newPage();
  await page.waitForTimeout(2000);
  return page;
}

/** Milliseconds from each click on Step forward until the page is updated and laid out. */
export function timeSteps(page: Page, most = 300): Promise<number[]> {
  return page.evaluate(async (most) => {
    const forward = document.querySelector<HTMLElement>('[aria-label="Step forward"]');
    const scrubber = document.querySelector<HTMLInputElement>(".scrubber input");
    const times: number[] = [];
    while (forward && scrubber && scrubber.value !== scrubber.max && times.length < most) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      forward.click();
      // A task that is queued from an animation frame runs once that frame is painted.
      await new Promise((resolve) => setTimeout(resolve));
      times.push(performance.now() - start);
    }
    return times;
  }, most);
}

/** Milliseconds from each of some jumps with the scrubber until the page is painted. */
export function timeJumps(page: Page): Promise<number[]> {
  return page.locator(".scrubber input").evaluate(async (scrubber: HTMLInputElement) => {
    const times: number[] = [];
    for (let jump = 1; jump <= 40; jump++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      scrubber.value = String(Math.floor(((jump * 0.618) % 1) * Number(scrubber.max)));
      scrubber.dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise((resolve) => setTimeout(resolve));
      times.push(performance.now() - start);
    }
    return times;
  });
}
