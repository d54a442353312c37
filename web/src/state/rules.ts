// The rules that every screen works with, unsaved edits included.

import { useEffect, useRef, useState } from "preact/hooks";
import { call, Failure } from "../api/call";
import type { Draft, Subject } from "../api/types";
import { type EditedText, useEditedText } from "./document";
import { isGameFile } from "./folder";

const TYPING_MILLISECONDS = 80;

export interface Rules {
  /** Its text is given only while that differs from the file's. */
  subject: Subject;
  /** None for the built-in rules. */
  file?: string;
  edited: EditedText;
  /** It lags behind the text while that is being typed. */
  draft?: Draft;
  failure?: Failure;
  /** Has the server change the text, after any earlier change. Gives why it would not. */
  revise: (ask: (rules: Subject) => Promise<Draft>, place?: string) => Promise<Failure | undefined>;
}

export function useRules(game: string, file?: string): Rules {
  const edited = useEditedText(`rules/${file ?? game}`, () =>
    call("open", { rules: { game, file } }),
  );
  const [draft, setDraft] = useState<Draft>();
  const [failure, setFailure] = useState<Failure>();
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const { text, isOpen } = edited;
  const [isDrafted, isFirst] = [draft?.text === text, draft === undefined];

  useEffect(() => {
    if (!isOpen || isDrafted) return;
    const asking = new AbortController();
    const redraft = async () => {
      try {
        const fresh = await call("edit", { rules: { game, file, text } }, asking);
        setDraft({ ...fresh, text });
        setFailure(undefined);
      } catch (thrown) {
        if (!asking.signal.aborted) setFailure(Failure.of(thrown));
      }
    };
    const timer = setTimeout(redraft, isFirst ? 0 : TYPING_MILLISECONDS);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, [game, file, text, isOpen, isDrafted, isFirst]);

  const revise: Rules["revise"] = (ask, place) => {
    const done = queue.current.then(async () => {
      try {
        const revised = await ask({ game, file, text: edited.text });
        setDraft(revised);
        edited.edit(revised.text, place);
      } catch (thrown) {
        return Failure.of(thrown);
      }
    });
    queue.current = done;
    return done;
  };

  return {
    subject: { game, file, text: edited.isChanged ? text : undefined },
    file: isGameFile(game) ? game : file,
    edited,
    draft,
    failure: edited.failure ?? failure,
    revise,
  };
}

/** The one that a list of difficulties starts on. None if the game has none. */
export function usualDifficulty({ difficulties }: Draft): string | undefined {
  return difficulties.find((name) => name === "normal") ?? difficulties[0];
}
