// The page's side of the service worker in `offline/`.

interface Answer {
  version: string;
  success: boolean;
}

/** From `engine.ts`. */
declare const engine: { settled: () => Promise<void> };

/** Browsers offer service workers only over HTTPS and on localhost. */
const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;

async function keep(files: string[] | "all"): Promise<Answer | undefined> {
  const worker = (await workers?.getRegistration())?.active;
  if (!worker) return undefined;
  const channel = new MessageChannel();
  worker.postMessage(files, [channel.port2]);
  return new Promise((resolve) => (channel.port1.onmessage = (event: MessageEvent<Answer>) => resolve(event.data)));
}

/** Starts keeping the site. `onOutdated` is called if a later deployment turns up. */
function keepSite(onOutdated: () => void): void {
  workers?.addEventListener("controllerchange", () => {
    // On a first visit, these were loaded before there was a service worker to see them.
    const used = performance.getEntriesByType("resource").map((entry) => entry.name);
    void keep(used).then((answer) => {
      if (answer && answer.version !== document.documentElement.dataset.version) onOutdated();
    });
  });
  // Any sooner, it would fetch the engine a second time.
  // A refusal, as in a private window, leaves the page working while online.
  engine
    .settled()
    .then(() => workers?.register("service-worker.js"))
    .catch(() => undefined);
}

async function keepEverything(): Promise<boolean> {
  return (await keep("all"))?.success ?? false;
}

Object.assign(globalThis, { keepSite, keepEverything });
