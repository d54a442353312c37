// A position as the server describes it for drawing.

export interface Face {
  number: number | null;
  word: string;
}

export interface DiceRow {
  name: string;
  faces: Face[];
}

export interface Track {
  name: string;
  spaces: string[];
  markers: [place: number, name: string][];
}

export interface Board {
  /** From the bottom up. */
  rows: string[][];
  pieces: {
    column: number;
    row: number;
    seat: number;
    name: string;
    is_raised: boolean;
    is_moving: boolean;
  }[];
}

export interface RoadMap {
  points: {
    name: string;
    place: [column: number, halfRow: number];
    is_flag: boolean;
    owner: number | null;
    /** For each seat, a letter for each of its pieces. */
    pieces: string[];
  }[];
  roads: [number, number][];
}

export interface Scene {
  title: string;
  counters: { owner: string; seat: number | null; values: [string, number][] }[];
  dice: DiceRow[];
  tracks: Track[];
  card: string | null;
  board: Board | null;
  map: RoadMap | null;
  text: string;
}

export interface CardFace {
  id: string;
  title: string;
  /** The headings, and then the rows. */
  table: string[][];
  notes: string[];
  special_rules: string[];
}

export type Line =
  | { kind: "turn"; number: number }
  | { kind: "event"; text: string }
  | { kind: "choice"; number: number; seat: string; text: string; rule: string };
