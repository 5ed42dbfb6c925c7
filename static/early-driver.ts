// Starts the driver's worker while the page's own code is still loading, since nearly every visit needs it.

const { engineCore, engineFull } = document.documentElement.dataset;
const script = `${(location.search.includes("lang=python") ? engineFull : engineCore) ?? ""}boot.js`;
let early: Worker | undefined;

// A share link, after the `#`, does not tell its language at a glance.
if (!location.hash) {
  early = new Worker(script, { name: "driver" });
  early.postMessage(null);
  // The page then starts one itself, and reports what goes wrong with that.
  early.onerror = (event): void => {
    event.preventDefault();
    early?.terminate();
    early = undefined;
  };
}

/** Hands the worker over once, if it runs the script that is wanted. */
function takeEarlyDriver(wanted: string): Worker | undefined {
  const worker = early;
  early = undefined;
  if (worker) worker.onerror = null;
  if (wanted === script) return worker;
  worker?.terminate();
  return undefined;
}

Object.assign(globalThis, { takeEarlyDriver });

export {};
