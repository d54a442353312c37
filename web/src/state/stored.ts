// What the browser remembers: in `sessionStorage` for one tab, and in `localStorage` for all.

import { useState } from "preact/hooks";

export function recall<Value>(storage: Storage, key: string): Value | undefined {
  return JSON.parse(storage.getItem(key) ?? "null") ?? undefined;
}

/** Forgets it if there is no value. Gives false if the browser has no room. */
export function remember(storage: Storage, key: string, value: unknown): boolean {
  try {
    storage.removeItem(key);
    if (value !== undefined) storage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function useStored<Value>(
  storage: Storage,
  key: string,
  initial: Value,
): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => recall<Value>(storage, key) ?? initial);
  const store = (next: Value) => {
    remember(storage, key, next);
    setValue(next);
  };
  return [value, store];
}
