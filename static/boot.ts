// The script that every worker starts with. It waits for the compiled engine, whose `main` takes over `onmessage`.

/** `build/finish.ts` puts its script before this one, so that a worker makes only one request. */
declare function wasm_bindgen(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

/** What the worker is told before the engine can listen. */
const early: unknown[] = [];

onmessage = ({ data }: MessageEvent<unknown>): void => {
  if (!(data instanceof WebAssembly.Module)) return void early.push(data);
  wasm_bindgen({ module_or_path: data })
    .then(() => early.forEach((data) => dispatchEvent(new MessageEvent("message", { data }))))
    // A rejected promise would not reach the parent's error handler.
    .catch(reportError);
};

export {};
