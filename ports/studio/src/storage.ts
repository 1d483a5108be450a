// Work that outlives a reload, in IndexedDB. Each record counts its revisions, and a tab may replace only the
// revision that it read, so that two tabs cannot undo each other unnoticed. Whatever could not be saved gets a
// notice, and the browser asks before the page is left.
import { notify, reasonFor } from "./notices";

const FORMAT = 1;
const STORE = "records";

interface Stored<Value> {
  format: number;
  revision: number;
  value: Value;
}

let database: Promise<IDBDatabase> | undefined;

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("it gave no reason"));
  });
}

async function openStore(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  if (!database) {
    const request = indexedDB.open("blitsmith", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    database = resultOf(request);
  }
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

function completionOf(transaction: IDBTransaction): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error ?? new Error("it gave no reason"));
  });
}

// A browser that refuses storage has none.
export async function storedKeys(prefix: string): Promise<string[]> {
  const keys = await openStore("readonly")
    .then((store) => resultOf(store.getAllKeys()))
    .catch((): IDBValidKey[] => []);
  return keys.filter((key) => typeof key === "string").filter((key) => key.startsWith(prefix));
}

const unsaved = new Set<object>();
addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0) event.preventDefault();
});

export class StoredRecord<Value> {
  private revision = 0;
  private latest?: { value: Value };
  private writing = Promise.resolve();
  private removeNotice?: () => void;

  // `subject` is for messages, as in "Your art".
  constructor(
    private readonly key: string,
    private readonly subject: string,
  ) {}

  // A browser that refuses storage has nothing kept. The first save says so.
  async load(): Promise<Value | undefined> {
    const stored = await openStore("readonly")
      .then((store) => resultOf(store.get(this.key) as IDBRequest<Stored<Value> | undefined>))
      .catch(() => undefined);
    if (stored?.format !== FORMAT) return undefined;
    this.revision = stored.revision;
    return stored.value;
  }

  // It never fails. The promise is kept once the value has been saved, or the user has been warned.
  save(value: Value): Promise<void> {
    this.latest = { value };
    unsaved.add(this);
    return this.queueWrite(false);
  }

  async remove(): Promise<void> {
    unsaved.delete(this);
    await this.writing;
    this.removeNotice?.();
    if (this.revision === 0) return; // it was never stored
    const store = await openStore("readwrite");
    store.delete(this.key);
    await completionOf(store.transaction);
  }

  private queueWrite(overwrites: boolean): Promise<void> {
    this.writing = this.writing
      .then(() => this.write(overwrites))
      .catch((error: unknown) => {
        const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
        const cause = isFull ? "this browser's storage is full" : `this browser refused (${reasonFor(error)})`;
        this.warn(`${this.subject} could not be saved: ${cause}. Download what you want to keep before you leave.`, {
          "Try again": () => this.queueWrite(overwrites),
        });
      });
    return this.writing;
  }

  private async write(overwrites: boolean): Promise<void> {
    const latest = this.latest;
    if (!latest || !unsaved.has(this)) return;
    const store = await openStore("readwrite");
    const stored = (await resultOf(store.get(this.key))) as Stored<Value> | undefined;
    if (stored && stored.revision !== this.revision && !overwrites) {
      this.warnOfOtherTab();
      return;
    }
    const revision = (stored?.revision ?? 0) + 1;
    store.put({ format: FORMAT, revision, value: latest.value } satisfies Stored<Value>, this.key);
    await completionOf(store.transaction);
    this.revision = revision;
    if (this.latest === latest) unsaved.delete(this);
    this.removeNotice?.();
  }

  private warnOfOtherTab(): void {
    this.warn(`${this.subject} changed in another tab, so this tab's changes have not been saved.`, {
      "Keep this tab's": () => this.queueWrite(true),
      "Load the other's": () => {
        unsaved.delete(this);
        location.reload();
      },
    });
  }

  private warn(text: string, actions: Record<string, () => unknown>): void {
    this.removeNotice?.();
    this.removeNotice = notify(text, actions);
  }
}
