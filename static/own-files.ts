// The learner's data files, kept in this browser's IndexedDB. `src/ui/exchange/own_files.rs` shows them.

export interface NamedBlob {
  path: string;
  blob: Blob;
}

/** A record of the store. Every later release must read this version: see tests/fixtures. */
interface Stored extends NamedBlob {
  version: 1;
}

const databaseName = "rddscope.files";
const storeName = "files";
/** The first run waits for the store, but not for one that never answers. */
const patienceMillis = 2000;
/** The engine refuses to unpack more. */
const mostUnpackedBytes = 2 ** 30;

const files = new Map<string, Blob>();
/** Those of the open lesson or link. They hide the learner's own of the same path, and are not stored. */
let lent = new Map<string, Blob>();

function result<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("IndexedDB failed"));
  });
}

async function inStore<Value>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<Value>): Promise<Value> {
  const opening = indexedDB.open(databaseName, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(storeName, { keyPath: "path" });
  const database = await result(opening);
  const transaction = database.transaction(storeName, mode);
  const request = ask(transaction.objectStore(storeName));
  // A full disk shows only when the transaction ends.
  return new Promise<Value>((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error ?? new Error("IndexedDB failed"));
  }).finally(() => database.close());
}

async function load(): Promise<void> {
  const records = await inStore("readonly", (store) => store.getAll() as IDBRequest<Stored[]>);
  for (const { version, path, blob } of records) if (version === 1 && !files.has(path)) files.set(path, blob);
}

async function isGzip(blob: Blob): Promise<boolean> {
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  return first === 0x1f && second === 0x8b;
}

/** Looks at all of a file, unpacked if it is gzip: the first odd letter may come late. */
async function isUtf8(blob: Blob): Promise<boolean> {
  const reader = ((await isGzip(blob)) ? blob.stream().pipeThrough(new DecompressionStream("gzip")) : blob.stream()).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for (let seen = 0; seen < mostUnpackedBytes; ) {
    // A browser unpacks only the first member of a gzip file, and fails at the second.
    const piece = await reader.read().catch(() => undefined);
    if (!piece) break;
    try {
      decoder.decode(piece.value, { stream: !piece.done });
    } catch {
      return false;
    }
    if (piece.done) break;
    seen += piece.value.length;
  }
  return true;
}

/** The start of a file as text, unpacked if it is gzip. */
export async function beginning(blob: Blob, bytes: number): Promise<string> {
  if (!(await isGzip(blob))) return blob.slice(0, bytes).text();
  const reader = blob.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const { value } = await reader.read();
  reader.cancel().catch(() => undefined);
  return new TextDecoder().decode(value?.slice(0, bytes));
}

const ownFiles = {
  ready: Promise.race([load().catch(() => undefined), new Promise((resolve) => setTimeout(resolve, patienceMillis))]),

  list: (): NamedBlob[] => [...new Map([...files, ...lent])].map(([path, blob]) => ({ path, blob })).sort((a, b) => (a.path < b.path ? -1 : 1)),

  lend(given: NamedBlob[]): void {
    lent = new Map(given.map(({ path, blob }) => [path, blob]));
  },

  isLent: (path: string): boolean => lent.has(path),

  /** Says whether it will outlast a reload. */
  async add(path: string, picked: Blob): Promise<boolean> {
    // A picked file becomes unreadable once it changes on disk, so this is a copy.
    const record: Stored = { version: 1, path, blob: new Blob([await picked.arrayBuffer()]) };
    files.set(path, record.blob);
    lent.delete(path);
    return inStore("readwrite", (store) => store.put(record)).then(() => true, () => false);
  },

  async remove(path: string): Promise<void> {
    if (lent.delete(path)) return;
    files.delete(path);
    await inStore("readwrite", (store) => store.delete(path)).catch(() => undefined);
  },

  beginning,
  isUtf8,
};

Object.assign(globalThis, { ownFiles });
