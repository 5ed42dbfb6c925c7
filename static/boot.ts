// The script that every worker starts with. It loads the engine, whose `main` takes over `onmessage`.

declare function importScripts(url: string): void;
declare function wasm_bindgen(options: { module_or_path: WebAssembly.Module | string }): Promise<unknown>;

importScripts("worker.js");

// The first message is the driver's compiled module, so that executors need not compile it again.
onmessage = (first: MessageEvent<WebAssembly.Module | null>): void => {
  const early: unknown[] = [];
  onmessage = (event) => early.push(event.data);
  wasm_bindgen({ module_or_path: first.data ?? "worker_bg.wasm" })
    .then(() => early.forEach((data) => dispatchEvent(new MessageEvent("message", { data }))))
    // A rejected promise would not reach the parent's error handler.
    .catch(reportError);
};

export {};
