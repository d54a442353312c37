// The states that are not content: empty, busy, wrong, and worth a remark.

import type { ComponentChildren, JSX } from "preact";
import type { Failure } from "../api/call";
import type { Mistake } from "../api/types";
import type { JobState } from "../state/jobs";
import { capitalised, count } from "./words";

export function Empty(props: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <h2>{props.title}</h2>
      {props.children}
    </div>
  );
}

export function Busy({ doing, job }: { doing: string; job?: JobState<unknown> }): JSX.Element {
  const { games = 0, share = null } = job?.progress ?? {};
  return (
    <p class="busy" role="status">
      <span class="spinner" />
      {doing}…{games > 0 && ` ${count(games, "game")}`}
      {share !== null && <progress aria-label={doing} value={share} />}
    </p>
  );
}

/** A message of the library's, which puts names between backticks. */
export function Message({ text }: { text: string }): JSX.Element {
  const pieces = capitalised(text).split(/`([^`]*)`/);
  return (
    <>{pieces.map((piece, place) => (place % 2 ? <code key={place}>{piece}</code> : piece))}</>
  );
}

export function MistakeText({ mistake }: { mistake: Mistake }): JSX.Element {
  return (
    <>
      <Message text={mistake.cause} />
      {mistake.hints.map((hint) => (
        <small key={hint}>
          <Message text={hint} />
        </small>
      ))}
    </>
  );
}

export function Failed({ failure }: { failure?: Failure }): JSX.Element | null {
  if (!failure) return null;
  return (
    <div class="notice bad" role="alert">
      {failure.mistakes.length === 0 && (
        <p>
          <Message text={failure.message} />
        </p>
      )}
      {failure.mistakes.map((mistake) => (
        <p key={mistake.cause}>
          {mistake.line && `Line ${mistake.line}: `}
          <MistakeText mistake={mistake} />
        </p>
      ))}
    </div>
  );
}

export function Warnings({ texts }: { texts: string[] }): JSX.Element | null {
  if (texts.length === 0) return null;
  return (
    <div class="notice">
      {texts.map((text) => (
        <p key={text}>
          <Message text={text} />
        </p>
      ))}
    </div>
  );
}

export function StandInMark(): JSX.Element {
  return (
    <span class="badge stand-in" title="Invented for this project: not the published game's values">
      stand-in
    </span>
  );
}

export function StandInNote({ parts }: { parts: string[] }): JSX.Element | null {
  if (parts.length === 0) return null;
  return (
    <p class="quiet">
      <StandInMark /> Some of these rules are invented, so figures may not hold for the published
      game.
    </p>
  );
}
