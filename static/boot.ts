// The script that every worker starts with. It loads the engine, whose `main` takes over.

declare function importScripts(url: string): void;
declare function wasm_bindgen(options: { module_or_path: WebAssembly.Module | string }): Promise<unknown>;

importScripts("worker.js");

// The driver hands its compiled module to each executor, so that the engine is compiled only once.
onmessage = (event: MessageEvent<WebAssembly.Module | null>): void => {
  onmessage = null;
  // A rejected promise would not reach the parent's error handler.
  wasm_bindgen({ module_or_path: event.data ?? "worker_bg.wasm" }).catch(reportError);
};

export {};
