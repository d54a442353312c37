// What the studio's folder holds.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { ListedFile, Listing } from "../api/types";

export interface Folder extends Listing {
  refresh: () => Promise<unknown>;
}

export const FolderContext = createContext<Folder | null>(null);

export function useFolder(): Folder {
  const folder = useContext(FolderContext);
  if (!folder) throw new Error("no folder is open");
  return folder;
}

export function isGameFile(game: string): boolean {
  return /\.toml$/i.test(game);
}

/** The policies or saved games of one game. They name a game file by its `game`, not its path. */
export function filesOf(folder: Listing, game: string, kind: ListedFile["kind"]): ListedFile[] {
  const name = folder.files.find(({ file }) => file === game)?.game ?? game;
  return folder.files.filter((file) => file.kind === kind && file.game === name);
}

export function newestFirst<Item extends { modified: number }>(items: Item[]): Item[] {
  return items.toReversed().sort((a, b) => b.modified - a.modified);
}
