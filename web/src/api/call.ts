// Calls to the server, which answers with lines of JSON.

import type { Calls, Mistake } from "./types";

export type CallName = keyof Calls;
export type Question<Name extends CallName> = Calls[Name][0];
export type Answer<Name extends CallName> = Calls[Name][1];

export interface Progress {
  games: number;
  share: number | null;
}

export interface Listener<Result> {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Gets early forms of the result. */
  onUpdate?: (early: Result) => void;
}

export class Failure extends Error {
  constructor(
    message: string,
    readonly mistakes: Mistake[] = [],
  ) {
    super(message);
  }

  static of(thrown: unknown): Failure {
    return thrown instanceof Failure
      ? thrown
      : new Failure("the studio does not answer; start it again and open the address it prints");
  }
}

async function* linesOf(response: Response): AsyncGenerator<string> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

export async function call<Name extends CallName>(
  name: Name,
  question: Question<Name>,
  { signal, onProgress, onUpdate }: Listener<Answer<Name>> = {},
): Promise<Answer<Name>> {
  const [headers, body] = [{ Accept: "application/x-ndjson" }, JSON.stringify(question)];
  const response = await fetch(`/api/${name}`, { method: "POST", headers, body, signal });
  for await (const text of linesOf(response)) {
    signal?.throwIfAborted();
    const line = JSON.parse(text);
    if ("result" in line) return line.result;
    if (line.error) throw new Failure(line.error.message, line.error.mistakes);
    if (line.progress) onProgress?.(line.progress);
    if (line.update) onUpdate?.(line.update);
  }
  throw new Failure("the answer broke off");
}

export function pageAddress(file: string): string {
  return `/files/${file.split("/").map(encodeURIComponent).join("/")}`;
}
