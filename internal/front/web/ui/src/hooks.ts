import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type CallName, messageOf, type Reply, type Request, stream } from "./api";

const storageVersion = 1;

export function load<T>(key: string): T | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(`fram.${key}`) ?? "null");
    return stored?.version === storageVersion ? stored.value : undefined;
  } catch {
    return undefined;
  }
}

/** Stores a small setting. Games go to the library, which tells of a full disk; a setting can be made again. */
export function save(key: string, value: unknown) {
  try {
    localStorage.setItem(`fram.${key}`, JSON.stringify({ version: storageVersion, value }));
  } catch {}
}

export function forget(key: string) {
  try {
    localStorage.removeItem(`fram.${key}`);
  } catch {}
}

export function storedKeys() {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith("fram.") ? key.slice("fram.".length) : []));
  } catch {
    return [];
  }
}

/** crypto.randomUUID is not offered to a page served over the local network. */
export const newID = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

/** State that lives outside any view. A view that calls use() is drawn again when it changes. */
export function shared<T>(value: T) {
  const views = new Set<() => void>();
  return {
    get: () => value,
    set(next: T) {
      value = next;
      for (const redraw of views) redraw();
    },
    use() {
      const [, setCount] = useState(0);
      const drawn = value;
      useLayoutEffect(() => {
        const redraw = () => setCount((n) => n + 1);
        views.add(redraw);
        if (value !== drawn) redraw();
        return () => void views.delete(redraw);
      }, []);
      return value;
    },
  };
}

/** Brings the board into view whenever the key changes, as on a phone the controls lie below it. */
export function useScrollToTop(key: unknown) {
  useLayoutEffect(() => void scrollTo(0, 0), [key]);
}

/** State that survives a reload. */
export function useStored<T>(key: string, initial: T) {
  const [value, setValue] = useState(() => load<T>(key) ?? initial);
  useLayoutEffect(() => save(key, value), [key, value]);
  return [value, setValue] as const;
}

/** Holds the newest value, for callbacks that outlive a render. */
export function useLatest<T>(value: T) {
  const ref = useRef(value);
  ref.current = value;
  return ref;
}

export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  handle: (event: WindowEventMap[Name]) => void,
) {
  const latest = useLatest(handle);
  useLayoutEffect(() => {
    const listener = (event: WindowEventMap[Name]) => latest.current(event);
    addEventListener(name, listener);
    return () => removeEventListener(name, listener);
  }, [name, latest]);
}

/** Reports whether an event belongs to a form field or a dialog, and not to the board. */
function isTyping(event: Event) {
  const fields = "dialog, textarea, select, input:not([type=checkbox])";
  return event.target instanceof Element && event.target.closest(fields) !== null;
}

export function useKeys(actions: Record<string, (() => void) | undefined>) {
  useWindowEvent("keydown", (event) => {
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    event.preventDefault();
    action();
  });
}

export function usePageVisible() {
  const [visible, setVisible] = useState(!document.hidden);
  useEffect(() => {
    const update = () => setVisible(!document.hidden);
    document.addEventListener("visibilitychange", update);
    return () => document.removeEventListener("visibilitychange", update);
  }, []);
  return visible;
}

export interface Answer<T> {
  /** The newest reply to this very request. */
  value?: T;
  /** The newest reply to any request, to keep the page steady in between. */
  last?: T;
  error?: string;
  retry: () => void;
}

/** Makes a call whenever the request changes, and cancels the one before. A null request makes none. */
export function useCall<Name extends CallName>(name: Name, request: Request<Name> | null): Answer<Reply<Name>> {
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState<{ key?: string; value?: Reply<Name>; error?: string }>({});
  const key = request && JSON.stringify([request, attempt]);
  useLayoutEffect(() => {
    if (!key) return;
    const control = new AbortController();
    stream(name, JSON.parse(key)[0], (value) => setState({ key, value }), control.signal).catch((error) => {
      if (!control.signal.aborted) setState({ key, error: messageOf(error) });
    });
    return () => control.abort();
  }, [name, key]);
  const current = state.key === key ? state : {};
  return { value: current.value, error: current.error, last: state.value, retry: () => setAttempt(attempt + 1) };
}
