// The browser's database. A change to what it holds needs a new version, and an upgrade from this one.
import type { Card } from "../coach/cards";
import type { Digest, Entry, Kept, Unread } from "./kept";

const version = 1;

/** Each store's records, all keyed by their id. The list and the coach never need to read a game. */
interface Stores {
  entries: Entry;
  games: Kept | Unread;
  digests: Digest;
  cards: Card;
}
type Name = keyof Stores;
const names: Name[] = ["entries", "games", "digests", "cards"];

function answer<T>(request: IDBRequest<T>) {
  return new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

let connection: Promise<IDBDatabase> | undefined;

async function connect() {
  const request = indexedDB.open("fram", version);
  request.onupgradeneeded = () => {
    for (const name of names) request.result.createObjectStore(name, { keyPath: "id" });
  };
  const database = await answer(request);
  database.onclose = () => {
    connection = undefined;
  };
  // A later release, in another tab, waits for this.
  database.onversionchange = () => {
    database.close();
    connection = undefined;
  };
  return database;
}

function tools(transaction: IDBTransaction) {
  const store = (name: Name) => transaction.objectStore(name);
  return {
    get: <N extends Name>(name: N, id: string) => answer<Stores[N] | undefined>(store(name).get(id)),
    /** Returns the records whose ids start with the prefix. */
    all: <N extends Name>(name: N, prefix = "") =>
      answer<Stores[N][]>(store(name).getAll(IDBKeyRange.bound(prefix, `${prefix}\uffff`))),
    ids: (name: Name) => answer(store(name).getAllKeys()),
    put: <N extends Name>(name: N, record: Stores[N]) => void store(name).put(record),
    remove: (name: Name, id: string) => void store(name).delete(id),
  };
}
export type Transaction = ReturnType<typeof tools>;

/** Runs work, which may wait for nothing but the transaction. All of it takes effect, or none. */
async function transact<T>(mode: IDBTransactionMode, work: (transaction: Transaction) => Promise<T>) {
  connection ??= connect();
  const transaction = (await connection).transaction(names, mode);
  const ended = new Promise<DOMException | null>((resolve) => {
    transaction.oncomplete = () => resolve(null);
    transaction.onabort = () => resolve(transaction.error ?? new DOMException("The change was not stored"));
  });
  let result: T;
  try {
    result = await work(tools(transaction));
  } catch (error) {
    if (!transaction.error) transaction.abort();
    throw transaction.error ?? error;
  }
  const failure = await ended;
  if (failure) throw failure;
  return result;
}

export const read = <T>(work: (transaction: Transaction) => Promise<T>) => transact("readonly", work);
export const write = <T>(work: (transaction: Transaction) => Promise<T>) => transact("readwrite", work);

export function storageFault(error: unknown) {
  const full = error instanceof DOMException && error.name === "QuotaExceededError";
  return full ? "This browser’s storage is full." : `This browser’s storage failed (${error}).`;
}
