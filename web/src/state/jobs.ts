// Work that the server does for a screen. It stops when it is replaced, or the screen is left.

import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import {
  type Answer,
  type CallName,
  call,
  Failure,
  type Progress,
  type Question,
} from "../api/call";

export interface JobState<Result> {
  value?: Result;
  failure?: Failure;
  progress?: Progress;
  isBusy: boolean;
  /** The value answers an earlier question. */
  isStale?: boolean;
}

export interface Job<Name extends CallName> extends JobState<Answer<Name>> {
  /** Gives nothing if it fails or is stopped. */
  run: (question: Question<Name>) => Promise<Answer<Name> | undefined>;
  clear: () => void;
}

export function useJob<Name extends CallName>(name: Name): Job<Name> {
  const [state, setState] = useState<JobState<Answer<Name>>>({ isBusy: false });
  const running = useRef<AbortController | null>(null);
  const clear = useCallback(() => {
    running.current?.abort();
    setState({ isBusy: false });
  }, []);
  const run = useCallback(
    async (question: Question<Name>) => {
      running.current?.abort();
      running.current = new AbortController();
      const { signal } = running.current;
      setState(({ value }) => ({ value, isBusy: true, isStale: true }));
      try {
        const value = await call(name, question, {
          signal,
          onProgress: (progress) => setState((old) => ({ ...old, progress })),
          onUpdate: (value) => setState({ value, isBusy: true }),
        });
        setState({ value, isBusy: false });
        return value;
      } catch (thrown) {
        if (!signal.aborted) setState({ failure: Failure.of(thrown), isBusy: false });
      }
    },
    [name],
  );
  useEffect(() => () => running.current?.abort(), []);
  return { ...state, run, clear };
}

/** Asks again whenever the question changes. With null it asks nothing. */
export function useAnswer<Name extends CallName>(
  name: Name,
  question: Question<Name> | null,
): JobState<Answer<Name>> {
  const { run, clear, ...state } = useJob(name);
  const [wanted, asked] = [JSON.stringify(question), useRef("")];
  useEffect(() => {
    asked.current = wanted;
    if (wanted === "null") clear();
    else run(JSON.parse(wanted));
  }, [wanted, run, clear]);
  if (asked.current === wanted) return state;
  return { value: state.value, isBusy: question !== null, isStale: true };
}

/** The value once it has stopped changing, as when somebody pauses in typing. */
export function useSettled<Value>(value: Value, milliseconds: number): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return settled;
}
