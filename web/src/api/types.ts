// What each call takes and gives. The routes are in `src/studio/routes`.

import type { CardFace, DiceRow, Face, Line, Scene } from "./scene";

/** A built-in game with perhaps a rules file, or a game file, and any unsaved text. */
export interface Subject {
  game: string;
  file?: string;
  text?: string;
}

export interface Mistake {
  cause: string;
  hints: string[];
  line: number | null;
  column: number | null;
}

export interface ListedFile {
  file: string;
  game: string;
  kind: "rules" | "game" | "policy" | "saved_game";
  modified: number;
}

export interface ListedResult {
  folder: string;
  command: string;
  game: string;
  finding: string;
  modified: number;
}

export interface Listing {
  folder: string | null;
  games: { name: string; title: string }[];
  examples: { name: string; text: string }[];
  files: ListedFile[];
  results: ListedResult[];
  is_cut_short: boolean;
}

export interface Version {
  text: string;
  version: string | null;
}

export interface Change {
  change: "put" | "text" | "number" | "append" | "copy" | "remove" | "rolls";
  path: string[];
  text?: string;
  toml?: string;
}

export interface FormField {
  key: string;
  path: string[];
  kind: "number" | "numbers" | "flag" | "text" | "spaces" | "table" | "rolls" | "list";
  value: string | boolean | null;
  children: FormField[];
  note: string;
  words: string[];
  actions: { label: string; change: Change }[];
  removal: Change | null;
  is_stand_in: boolean;
  mistakes: Mistake[];
}

export interface Draft {
  text: string;
  form: FormField | null;
  mistakes: Mistake[];
  warnings: string[];
  title: string;
  stand_in: string[];
  difficulties: string[];
  seats: string[];
  policies: string[];
  has_cards: boolean;
  is_playable: boolean;
}

/** A figure with its interval. All three are null until there are games. */
type Estimate<Name extends string, Ends extends string = Name> = Record<
  Name | `${Ends}_low` | `${Ends}_high`,
  number | null
>;

export interface Rate extends Estimate<"win_rate", "win">, Estimate<"change"> {
  rung: "casual" | "default" | "strongest";
  policy: string;
  difficulty: string;
  seat: string;
  games: number;
  cut_off_share: number | null;
}

export interface CardEffect extends Estimate<"effect"> {
  id: string;
  difficulty: string;
}

export interface LiveRates {
  rates: Rate[];
  parts: CardEffect[];
  drawings: string;
  command: string;
}

export interface ProposedEdit {
  key: string;
  entry: string;
  before: number | string;
  after: number | string;
}

export interface Target extends Estimate<"before">, Estimate<"after"> {
  target: string;
  wanted: number;
  met: boolean;
  unit: string;
}

export interface Proposal {
  finding: string;
  edits: ProposedEdit[];
  targets: Target[];
  warnings: { warning: string }[];
  command: string;
}

export interface Description {
  game: string;
  default_policy: string;
  policies: { name: string; about: string }[];
  decisions: { name: string; about: string; amounts: string[]; choose: string[] }[];
  variables: { name: string; about: string }[];
  texts: Record<string, string>;
}

export interface Ranked extends Estimate<"win_rate", "win"> {
  difficulty: string;
  rank: number;
  policy: string;
}

export interface Comparison {
  finding: string;
  ranking: Ranked[];
  warnings: string[];
  folder: string | null;
  command: string;
}

export interface RunRow {
  policy: string;
  difficulty: string;
  variant: string;
}

export interface Run {
  rows: (RunRow & { examples: { level: string; game_index: number }[] })[];
  first_game: number;
  games: number;
  command: string;
}

export interface Steps {
  first: number;
  total: number;
  steps: { lines: Line[]; turn: number; scene: Scene }[];
  cards: CardFace[];
  seats: string[];
  level: string;
  winners: number[];
  command: string;
}

export interface Offered {
  text: string;
  kept: DiceRow | null;
}

export type Waiting =
  | { kind: "choice"; seat: number; about: string; choices: Offered[] }
  | { kind: "luck"; dice: number | null; prompt: { question: string; outcomes: Face[] } }
  | { kind: "over"; level: string; winners: number[] };

export interface GameInPlay {
  file: string;
  version: string;
  title: string;
  difficulty: string;
  stand_in: string[];
  /** The policy in each seat, or "" for a person. */
  seats: string[];
  enters_dice: boolean;
  scene: Scene;
  cards: CardFace[];
  /** What came before the first entry, and then each entry. */
  log: { is_by_person: boolean; lines: Line[] }[];
  waiting: Waiting;
}

export type Move = "look" | { enter: string } | { back_to: number };
export type Grade = "best" | "good" | "doubtful" | "mistake" | "blunder";

export interface Hint {
  place: number;
  value: number;
  cost: number;
  grade: Grade;
  why: string | null;
}

export interface Hints {
  judge: string;
  is_exact: boolean;
  /** Best first. */
  choices: Hint[];
  command: string;
}

export interface Judged {
  choice: number;
  turn: number;
  value: number;
  cost: number;
  chosen: string;
  better: string | null;
  grade: Grade;
}

export interface GameReview {
  result: number;
  is_finished: boolean;
  expected: number;
  luck: number;
  choices: number;
  judge: string;
  stand_in: string[];
  course: Judged[];
  command: string;
}

interface OfRules {
  rules: Subject;
}

interface OfGame {
  file: string;
  judge?: string | null;
}

export interface Calls {
  list: [object, Listing];
  open: [OfRules | { file: string }, Version];
  save: [
    { file: string; text: string; game?: string; version?: string | null },
    { conflict: boolean; version: string },
  ];
  edit: [OfRules & { change?: Change; settings?: string[] }, Draft];
  rates: [OfRules & { saved?: string }, LiveRates];
  import: [OfRules & { name: string; bytes: string }, Draft];
  export: [Subject, string];
  balance: [OfRules & { targets: string[]; only: string[] }, Proposal];
  brief: [OfRules & { title: string; notes: string }, { page: string; command: string }];
  describe: [Subject, Description];
  check_policy: [
    OfRules & { text: string },
    { trial: { summary: string; is_whole: boolean } | null; mistakes: Mistake[] },
  ];
  compare: [
    OfRules & {
      policies: string[];
      unsaved: Record<string, string>;
      difficulty?: string;
      games: number;
    },
    Comparison,
  ];
  simulate: [OfRules & { policy: string; games: number }, { folder: string }];
  run: [{ folder: string }, Run];
  scenes: [RunRow & { folder: string; game_index: number; first: number }, Steps];
  start: [
    OfRules & { difficulty?: string; seats: string[]; enters_dice: boolean; seed?: number },
    GameInPlay,
  ];
  play: [{ file: string; version?: string; move: Move }, GameInPlay];
  judge: [OfGame, string | null];
  hints: [OfGame & { explained: number[]; version: string }, Hints];
  review: [OfGame & { seat?: string }, GameReview];
}
