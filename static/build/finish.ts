// The last step of a build: the engine's folder, the fonts, and the service worker with its list of files.
//
// The engine goes into a folder named after its contents. So a page only ever meets the engine
// that it was built with, whatever a browser or a host has cached.

import { buildSync } from "esbuild";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { trimFonts } from "./fonts";

const site = process.env.TRUNK_STAGING_DIR ?? "dist";
const engineFiles = ["boot.js", "worker_bg.wasm"];
/** A larger file, such as a sample log, is kept for offline use only once it has been asked for. */
const mostBytesUnasked = 100_000;

function fingerprint(folder: string, files: string[]): string {
  const hash = createHash("sha256");
  for (const file of files) hash.update(file).update(readFileSync(join(folder, file)));
  return hash.digest("hex").slice(0, 16);
}

const [bindings, boot] = ["worker.js", "boot.js"].map((file) => join(site, file));
writeFileSync(boot, `${readFileSync(bindings, "utf8")}\n${readFileSync(boot, "utf8")}`);
rmSync(bindings);

const engine = `engine-${fingerprint(site, engineFiles)}/`;
mkdirSync(join(site, engine));
for (const file of engineFiles) renameSync(join(site, file), join(site, engine, file));
await trimFonts(site);

const files = readdirSync(site, { recursive: true, encoding: "utf8" })
  .filter((file) => statSync(join(site, file)).isFile())
  .map((file) => file.replaceAll("\\", "/"))
  .sort();
const version = fingerprint(site, files);

const page = readFileSync(join(site, "index.html"), "utf8");
const engineBytes = statSync(join(site, engine, "worker_bg.wasm")).size;
const stamps = `data-version="${version}" data-engine="${engine}" data-engine-bytes="${engineBytes}"`;
writeFileSync(join(site, "index.html"), page.replace("<html", `<html ${stamps}`));

const isEssential = (file: string): boolean =>
  file.startsWith(engine) || !file.includes("/") || statSync(join(site, file)).size <= mostBytesUnasked;
const release = { version, essential: files.filter(isEssential), optional: files.filter((file) => !isEssential(file)) };
buildSync({
  entryPoints: ["static/offline/service-worker.ts"],
  outfile: join(site, "service-worker.js"),
  define: { release: JSON.stringify(release) },
  bundle: true,
  minify: true,
});
