import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type CallName, messageOf, type Reply, type Request, stream } from "./api";
import { notify } from "./parts/toast";

const storageVersion = 1;

function load<T>(key: string): T | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(`fram.${key}`) ?? "null");
    return stored?.version === storageVersion ? stored.value : undefined;
  } catch {
    return undefined;
  }
}

let warned = false;

export function save(key: string, value: unknown) {
  try {
    localStorage.setItem(`fram.${key}`, JSON.stringify({ version: storageVersion, value }));
  } catch {
    if (!warned) notify("This browser has no room to keep the game, so a reload would lose it.");
    warned = true;
  }
}

export function forgetAll() {
  for (const key of Object.keys(localStorage)) if (key.startsWith("fram.")) localStorage.removeItem(key);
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
