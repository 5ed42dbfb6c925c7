// Cuts the site's fonts down to the characters and weights that it sets in them.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import subsetFont from "subset-font";

const between = (first: number, last: number): string =>
  String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, index) => first + index));

/** Any other character comes from the system's fonts. */
const characters = `${between(0x20, 0x7e)}${between(0xa0, 0xff)}–—‘’“”•…‹›−`;

export async function trimFonts(site: string): Promise<void> {
  const fonts = {
    "inter-latin-wght-normal.woff2": { variationAxes: { wght: { min: 400, max: 700 } } },
    "jetbrains-mono-latin-400-normal.woff2": { noLayoutClosure: true },
  };
  for (const [name, options] of Object.entries(fonts)) {
    const path = join(site, name);
    writeFileSync(path, await subsetFont(readFileSync(path), characters, { targetFormat: "woff2", ...options }));
  }
}
