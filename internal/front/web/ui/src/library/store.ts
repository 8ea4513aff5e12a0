// The library, shared by all tabs. A change is a function, shown at once and then applied to the stored
// game inside a transaction, so no tab writes a stale copy over another's moves.
import { useLayoutEffect, useState } from "preact/hooks";
import { call, importGames, messageOf } from "../api";
import { forget, load, save, shared, storedKeys } from "../hooks";
import { read, storageFault, type Transaction, write } from "./database";
import { type Digest, digestOf, type Entry, entryOf, type Kept, type Unread } from "./kept";

/** It may be called more than once, and on a newer game than the user saw. */
export type Change = (kept: Kept) => Kept;

/** A game that is on show, or has changes still to be stored. */
interface Slot {
  saved: Kept;
  pending: Change[];
  value: Kept;
  writing?: Promise<void>;
}

const slots = new Map<string, Slot>();
const viewers: string[] = [];
const otherTabs = new BroadcastChannel("fram.library");

/** Counts the changes to the games on show, and those to what is stored. */
const shown = shared(0);
export const stored = shared(0);

/** Why changes cannot be stored, while that is so. */
export const unsaved = shared<string | undefined>(undefined);

const bump = (counter: typeof shown) => counter.set(counter.get() + 1);

function applied(kept: Kept, changes: Change[]) {
  return changes.reduce((before, change) => ({ ...change(before), revision: before.revision + 1 }), kept);
}

function release(id: string) {
  if (!viewers.includes(id) && !slots.get(id)?.pending.length) slots.delete(id);
}

function announce(ids: string[]) {
  otherTabs.postMessage(ids);
  bump(stored);
}

function put(transaction: Transaction, kept: Kept) {
  transaction.put("games", kept);
  transaction.put("entries", entryOf(kept));
  const digest = digestOf(kept);
  if (digest) transaction.put("digests", digest);
  else transaction.remove("digests", kept.id);
}

async function writePending(slot: Slot) {
  const { saved, value } = slot;
  const changes = [...slot.pending];
  const written = await write(async (transaction) => {
    const current = await transaction.get("games", value.id);
    const overtaken = current && "game" in current && current.revision !== saved.revision;
    const next = overtaken ? applied(current, changes) : value;
    put(transaction, next);
    return next;
  });
  slot.saved = written;
  slot.pending.splice(0, changes.length);
  if (written !== value) {
    slot.value = applied(written, slot.pending);
    bump(shown);
  }
  announce([value.id]);
}

const waiting = () => [...slots.values()].filter((slot) => slot.pending.length > 0);

/** Stores a game's changes. Those that fail stay on show, and are tried again with the next. */
function flush(slot: Slot): Promise<void> {
  async function run() {
    try {
      while (slot.pending.length) await writePending(slot);
      if (waiting().length) void flushAll();
      else unsaved.set(undefined);
    } catch (error) {
      unsaved.set(storageFault(error));
    }
    slot.writing = undefined;
    release(slot.value.id);
  }
  slot.writing ??= run();
  return slot.writing;
}

export const flushAll = () => Promise.all(waiting().map(flush));

async function unpack(record: Kept | Unread): Promise<Kept> {
  if ("game" in record) return record;
  const { pgn, ...rest } = record;
  const { game } = await importGames(new Blob([pgn]));
  if (!game) throw new Error("The game cannot be read");
  return { ...rest, game };
}

/** Returns the newest version of a game, if it is in the library. */
export async function fetchGame(id: string) {
  const open = slots.get(id);
  if (open) return open.value;
  const record = await read((transaction) => transaction.get("games", id));
  return record && unpack(record);
}

function slotFor(kept: Kept) {
  const slot = slots.get(kept.id) ?? { saved: kept, pending: [], value: kept };
  slots.set(kept.id, slot);
  return slot;
}

/** Changes a game, which is added to the library if it is not there. */
export function edit(kept: Kept, change: Change = (same) => same) {
  const slot = slotFor(kept);
  slot.pending.push(change);
  slot.value = applied(slot.value, [change]);
  bump(shown);
  return flush(slot);
}

/** Takes up what another tab, or a deletion, has done to games on show. */
async function refresh(ids: string[]) {
  for (const id of ids.filter((id) => viewers.includes(id))) {
    const record = await read((transaction) => transaction.get("games", id));
    const kept = record && (await unpack(record));
    const slot = slots.get(id);
    if (slot?.pending.length) continue; // storing those takes it up
    if (!kept) slots.delete(id);
    else if (!slot || kept.revision > slot.saved.revision) slots.set(id, { saved: kept, pending: [], value: kept });
    bump(shown);
  }
}

otherTabs.onmessage = ({ data: ids }: MessageEvent<string[]>) => {
  bump(stored);
  refresh(ids).catch((error) => unsaved.set(storageFault(error)));
};

/** Follows a game. Once loaded, `kept` is missing only if the library does not hold it. */
export function useKept(id: string | undefined) {
  shown.use();
  const [loaded, setLoaded] = useState<{ id?: string; error?: string }>({});
  useLayoutEffect(() => {
    if (!id) return;
    let wanted = true;
    viewers.push(id);
    (slots.has(id) ? Promise.resolve() : refresh([id])).then(
      () => wanted && setLoaded({ id }),
      (error) => wanted && setLoaded({ id, error: messageOf(error) }),
    );
    return () => {
      wanted = false;
      viewers.splice(viewers.indexOf(id), 1);
      release(id);
    };
  }, [id]);
  const kept = id ? slots.get(id)?.value : undefined;
  const settled = loaded.id === id;
  return { kept, loading: !!id && !kept && !settled, error: settled && !kept ? loaded.error : undefined };
}

/** A game with its lines in the other stores. */
export interface Parcel {
  game: Kept | Unread;
  entry: Entry;
  digest?: Digest;
}

/** Adds all the games that are not there yet, or none. Returns how many were new. */
export async function addGames(parcels: Parcel[]) {
  const fresh = await write(async (transaction) => {
    const present = new Set(await transaction.ids("entries"));
    const absent = parcels.filter(({ entry }) => !present.has(entry.id));
    for (const { game, entry, digest } of absent) {
      transaction.put("games", game);
      transaction.put("entries", entry);
      if (digest) transaction.put("digests", digest);
    }
    return absent.map(({ entry }) => entry.id);
  });
  announce(fresh);
  await refresh(fresh);
  return fresh.length;
}

const parcelOf = (kept: Kept): Parcel => ({ game: kept, entry: entryOf(kept), digest: digestOf(kept) });

/** Deletes games, and returns what addGames needs to bring them back. */
export async function removeGames(ids: string[]) {
  await flushAll();
  const removed = await write((transaction) =>
    Promise.all(
      ids.map(async (id) => {
        const [game, entry] = await Promise.all([transaction.get("games", id), transaction.get("entries", id)]);
        for (const name of ["games", "entries", "digests"] as const) transaction.remove(name, id);
        const newest = slots.get(id)?.value ?? game;
        if (newest && "game" in newest) return [parcelOf(newest)];
        return newest && entry ? [{ game: newest, entry }] : [];
      }),
    ),
  );
  for (const id of ids) slots.delete(id);
  if (!waiting().length) unsaved.set(undefined);
  bump(shown);
  announce(ids);
  await flushAll(); // there may be room now
  return removed.flat();
}

/** Returns the PGN of each game. */
export async function exportGames(ids: string[]) {
  const closed = ids.filter((id) => !slots.get(id)?.pending.length);
  const records = new Map<string, Kept | Unread>(unsavedGames().map((kept) => [kept.id, kept]));
  if (closed.length) {
    const found = await read((transaction) => Promise.all(closed.map((id) => transaction.get("games", id))));
    for (const record of found) if (record) records.set(record.id, record);
  }
  const texts = [];
  for (const record of ids.flatMap((id) => records.get(id) ?? [])) {
    texts.push("game" in record ? (await call("export", record.game)).pgn : record.pgn);
  }
  return texts;
}

export const unsavedGames = () => waiting().map((slot) => slot.value);

/** Reads from the database, and again whenever that changes. */
export function useQuery<T>(query: (transaction: Transaction) => Promise<T>, key?: unknown) {
  const changes = stored.use();
  const [answer, setAnswer] = useState<{ value?: T; error?: string }>({});
  useLayoutEffect(() => {
    let wanted = true;
    read(query).then(
      (value) => wanted && setAnswer({ value }),
      (error) => wanted && setAnswer({ error: storageFault(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [changes, key]);
  return answer;
}

// A page that closes cannot wait for the database, so its last changes go to the local storage.
const rescueKey = "unsaved.";
addEventListener("pagehide", () => {
  for (const kept of unsavedGames()) save(rescueKey + kept.id, kept);
});
addEventListener("beforeunload", (event) => unsaved.get() && waiting().length > 0 && event.preventDefault());

/** Takes up the changes that a page left behind as it closed. */
export async function rescue() {
  for (const key of storedKeys().filter((key) => key.startsWith(rescueKey))) {
    const left = load<Kept>(key);
    const current = left && (await fetchGame(left.id).catch(() => undefined));
    if (left && (!current || current.revision < left.revision)) await edit(current ?? left, () => left);
    if (!unsaved.get()) forget(key);
  }
}
