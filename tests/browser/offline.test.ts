// A host of its own for each test, so that it can really go away, or get a new deployment.

import { type Page, expect, test } from "@playwright/test";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { Learner, root, wordCount, wordCountAnswer } from "./site";

test.use({ serviceWorkers: "allow" });

const version = (page: Page): Promise<string | null> => page.locator("html").getAttribute("data-version");

/** Chromium can keep a new service worker waiting for minutes, on a request that a reload cut off. */
async function afterUpdate(page: Page, check: (options: { timeout: number }) => Promise<void>): Promise<void> {
  await check({ timeout: 30_000 }).catch(async () => {
    const session = await page.context().newCDPSession(page);
    await session.send("ServiceWorker.enable");
    await session.send("ServiceWorker.stopAllWorkers");
    await check({ timeout: 60_000 });
  });
}

test("the site works offline after one visit, and a new deployment replaces it", async ({ page }) => {
  const files = sirv(`${root}/dist`, { etag: true });
  let [online, first, deployed] = [true, "", ""];
  const server = createServer((request, response) => {
    const name = request.url?.replace(/\?.*/, "").slice(1) || "index.html";
    if (!online) return void request.socket.destroy();
    if (!deployed || !["index.html", "service-worker.js"].includes(name)) return files(request, response);
    response.writeHead(200, { "content-type": name.endsWith(".js") ? "text/javascript" : "text/html" });
    response.end(readFileSync(`${root}/dist/${name}`, "utf8").replace(first, deployed));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const learner = new Learner(page, `http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  try {
    await learner.open();
    first = (await version(page)) ?? "";
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    online = false;
    await learner.open("?lesson=lost-shuffle");
    await expect(page.locator("[data-partition]").first()).toBeVisible();
    await learner.editor.fill(wordCount);

    [online, deployed] = [true, "second"];
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await afterUpdate(page, (options) => expect(page.getByRole("alert")).toContainText("A new version", options));
    online = false;
    await page.reload();
    await expect(learner.log).toContainText(wordCountAnswer);
    expect(await version(page)).toBe("second");

    [online, deployed] = [true, "third"];
    await page.reload();
    expect(await version(page)).toBe("third");
    const kept = [expect.stringMatching(/second$/), expect.stringMatching(/third$/)];
    await afterUpdate(page, (options) => expect.poll(() => page.evaluate(() => caches.keys()), options).toEqual(kept));
    await learner.press("Menu", /^Keep everything/);
    await expect(page.getByText("Everything is kept.")).toBeVisible();
  } finally {
    server.close();
    server.closeAllConnections();
  }
});
