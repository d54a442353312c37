// A text that is being edited: what was saved, what it is now, and the steps between.

import { useEffect, useMemo, useState } from "preact/hooks";
import { Failure } from "../api/call";
import type { Version } from "../api/types";
import { useFolder } from "./folder";
import { recall, remember } from "./stored";

const MAX_UNDO_STEPS = 200;
/** Edits of one place that follow each other so closely are undone together. */
const TYPING_PAUSE_MILLISECONDS = 1200;

interface Unsaved {
  saved: Version;
  text: string;
}

export class EditedText {
  saved: Version = { text: "", version: null };
  text = "";
  isOpen = false;
  failure?: Failure;
  /** Edits that another tab has not saved, perhaps because it was closed. */
  leftBehind?: Unsaved;
  /** Whether the edits would survive a reload. */
  isRemembered = true;
  past: string[] = [];
  future: string[] = [];
  private latest = { place: "", time: 0 };

  constructor(
    private readonly key: string,
    private readonly redraw: () => void,
  ) {}

  get isChanged(): boolean {
    return this.text !== this.saved.text;
  }

  async open(load: () => Promise<Version>): Promise<void> {
    const own = recall<Unsaved>(sessionStorage, this.key);
    try {
      // Edits keep the version that they began from, so that a change on disk is noticed.
      this.saved = own?.saved ?? (await load());
      this.text = own?.text ?? this.saved.text;
      this.past = own ? [own.saved.text] : [];
      this.leftBehind = own ? undefined : recall(localStorage, this.key);
      this.isOpen = true;
    } catch (thrown) {
      this.failure = Failure.of(thrown);
    }
    this.redraw();
  }

  edit(text: string, place = ""): void {
    if (text === this.text) return;
    const time = Date.now();
    const isSamePlace = place !== "" && place === this.latest.place;
    if (!isSamePlace || time - this.latest.time > TYPING_PAUSE_MILLISECONDS) {
      this.past = [...this.past, this.text].slice(-MAX_UNDO_STEPS);
    }
    this.future = [];
    this.become(text);
    this.latest = { place, time };
  }

  undo(): void {
    this.step(this.past, this.future);
  }

  redo(): void {
    this.step(this.future, this.past);
  }

  markSaved(saved: Version): void {
    this.saved = saved;
    this.become(this.text);
  }

  settleLeftBehind(isWanted: boolean): void {
    const left = this.leftBehind;
    this.leftBehind = undefined;
    if (left && isWanted) {
      this.saved = left.saved;
      this.edit(left.text);
    }
    this.become(this.text);
  }

  private step(from: string[], to: string[]): void {
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.text);
    this.become(text);
  }

  private become(text: string): void {
    this.text = text;
    this.latest.place = "";
    const unsaved = this.isChanged ? { saved: this.saved, text } : undefined;
    this.isRemembered = remember(sessionStorage, this.key, unsaved);
    remember(localStorage, this.key, unsaved);
    this.redraw();
  }
}

/** `load` is called once for each name. */
export function useEditedText(name: string, load: () => Promise<Version>): EditedText {
  const key = `${useFolder().folder}/${name}`;
  const [, setDrawings] = useState(0);
  const edited = useMemo(() => new EditedText(key, () => setDrawings((count) => count + 1)), [key]);
  useEffect(() => void edited.open(load), [edited]);
  return edited;
}
