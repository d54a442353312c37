// Where the user is. It lives in the address, so that reloading and going back work.

import { useLayoutEffect, useState } from "preact/hooks";

export const SCREENS = ["design", "strategies", "results", "play", "coach", "review"] as const;
export type Screen = (typeof SCREENS)[number];

export interface Route {
  screen: Screen;
  game: string;
  file?: string;
  /** The policy, result folder or saved game that is open. */
  open?: string;
}

function current(): Route {
  const [path, query] = location.hash.split("?");
  const values = new URLSearchParams(query);
  return {
    screen: SCREENS.find((screen) => path === `#/${screen}`) ?? "design",
    game: values.get("game") ?? "choppa",
    file: values.get("file") ?? undefined,
    open: values.get("open") ?? undefined,
  };
}

/** The rules stay as they are unless they are changed, and whatever is open is closed. */
export function linkTo(changes: Partial<Route>): string {
  const { screen, ...values } = { ...current(), open: undefined, ...changes };
  const given = Object.entries(values).filter((entry): entry is [string, string] => !!entry[1]);
  return `#/${screen}?${new URLSearchParams(given)}`;
}

export function go(changes: Partial<Route>): void {
  location.hash = linkTo(changes);
}

export function useRoute(): Route {
  const [route, setRoute] = useState(current);
  useLayoutEffect(() => {
    const follow = () => setRoute(current());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}
