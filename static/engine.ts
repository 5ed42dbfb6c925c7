// Brings the engine, and starts workers that run it. It is downloaded and compiled once for all of them.
//
// This script comes first in the page, so that the engine is on its way while the rest still loads.

/** Stamped on the page by `build/finish.ts`. */
const { engine: folder = "", engineBytes = "" } = document.documentElement.dataset;

let compiled: Promise<WebAssembly.Module> | undefined;
let percent = 0;
/** Counting the bytes copies them, so it waits until the page asks. A near host has sent them all by then. */
let askForProgress = (): void => undefined;
const isAsked = new Promise<boolean>((resolve) => (askForProgress = () => resolve(true)));

async function download(): Promise<WebAssembly.Module> {
  // The page's own files go first: with them, the learner can already read and type.
  const response = await fetch(`${folder}worker_bg.wasm`, { priority: "low" });
  const copy = response.clone();
  // Given the response itself, a browser can keep the machine code for the next visit.
  const module = WebAssembly.compileStreaming(response);
  if (await Promise.race([isAsked, module.then(() => false)])) await countBytes(copy);
  announce(100);
  return module;
}

async function countBytes(response: Response): Promise<void> {
  let bytes = 0;
  const write = (chunk: Uint8Array): void => {
    bytes += chunk.length;
    announce(Math.floor((100 * bytes) / Number(engineBytes)));
  };
  await response.body?.pipeTo(new WritableStream({ write }));
}

function percentArrived(): number {
  askForProgress();
  return percent;
}

function announce(arrived: number): void {
  if (arrived === percent) return;
  percent = arrived;
  dispatchEvent(new Event("engine-progress"));
}

function start(name: string): Worker {
  const worker = new Worker(`${folder}boot.js`, { name });
  compiled ??= download();
  compiled.then(
    (module) => worker.postMessage(module),
    (error: unknown) => {
      // The next run tries again.
      compiled = undefined;
      worker.dispatchEvent(new MessageEvent("message", { data: String(error) }));
    },
  );
  return worker;
}

/** Every visit needs a driver, so one is ready before the page asks. */
let earlyDriver: Worker | undefined = start("driver");
// Until it is given a run, all that it can tell is a failure. The page will then start another, and report that one's.
earlyDriver.onerror = earlyDriver.onmessage = (event: Event): void => {
  event.preventDefault();
  earlyDriver?.terminate();
  earlyDriver = undefined;
};

function startWorker(name: string): Worker {
  if (name !== "driver" || !earlyDriver) return start(name);
  const driver = earlyDriver;
  earlyDriver = undefined;
  driver.onerror = driver.onmessage = null;
  return driver;
}

/** Resolves once the engine has arrived, or has failed to. */
async function settled(): Promise<void> {
  await compiled?.catch(() => undefined);
}

Object.assign(globalThis, { engine: { startWorker, percentArrived, settled } });

export {};
