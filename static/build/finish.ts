// The last step of a build: the smaller workers, the fonts, and the service worker with its list of files.
//
// Each worker goes into a folder named after its contents. So a page only ever meets the engine
// that it was built with, whatever a browser or a host has cached.

import { buildSync } from "esbuild";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { trimFonts } from "./fonts";

const site = process.env.TRUNK_STAGING_DIR ?? "dist";
const workerFiles = ["worker.js", "worker_bg.wasm"];
/** A larger file, such as a sample log, is kept for offline use only once it has been asked for. */
const mostBytesUnasked = 100_000;

function fingerprint(folder: string, files: string[]): string {
  const hash = createHash("sha256");
  for (const file of files) hash.update(file).update(readFileSync(join(folder, file)));
  return hash.digest("hex").slice(0, 16);
}

/** Moves the worker in `from` to a folder of its own, and gives that folder's address. */
function install(tier: string, from: string): string {
  const folder = `engine-${tier}-${fingerprint(from, workerFiles)}${fingerprint(site, ["boot.js"]).slice(0, 4)}/`;
  mkdirSync(join(site, folder));
  for (const file of workerFiles) renameSync(join(from, file), join(site, folder, file));
  copyFileSync(join(site, "boot.js"), join(site, folder, "boot.js"));
  return folder;
}

function buildWorker(tier: string, features: string): string {
  const scratch = join(site, tier);
  const options = ["--release", "--no-default-features", "--features", features, "--dist", scratch];
  // Trunk reads its settings from these variables too, and those are the outer build's.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^TRUNK_(?!SKIP|OFFLINE)/.test(name)));
  execFileSync("trunk", ["build", "--config", "static/build/Trunk.toml", ...options], { stdio: "inherit", env });
  const folder = install(tier, scratch);
  rmSync(scratch, { recursive: true });
  return folder;
}

const full = install("full", site);
// A debug build is for trying a change, so it saves the time of the other two.
const isRelease = process.env.TRUNK_PROFILE === "release";
const engines = {
  core: isRelease ? buildWorker("core", "worker") : full,
  libraries: isRelease ? buildWorker("libraries", "worker,libraries") : full,
  full,
};
rmSync(join(site, "boot.js"));
await trimFonts(site);

const files = readdirSync(site, { recursive: true, encoding: "utf8" })
  .filter((file) => statSync(join(site, file)).isFile())
  .map((file) => file.replaceAll("\\", "/"))
  .sort();
const version = fingerprint(site, files);

const stamps = Object.entries(engines).map(([tier, folder]) => `data-engine-${tier}="${folder}"`);
const page = readFileSync(join(site, "index.html"), "utf8");
writeFileSync(join(site, "index.html"), page.replace("<html", `<html data-version="${version}" ${stamps.join(" ")}`));

const isEssential = (file: string): boolean =>
  file.startsWith("engine-")
    ? file.startsWith(engines.core)
    : !file.includes("/") || statSync(join(site, file)).size <= mostBytesUnasked;
const release = { version, essential: files.filter(isEssential), optional: files.filter((file) => !isEssential(file)) };
buildSync({
  entryPoints: ["static/offline/service-worker.ts"],
  outfile: join(site, "service-worker.js"),
  define: { release: JSON.stringify(release) },
  bundle: true,
  minify: true,
});
