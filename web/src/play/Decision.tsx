// A choice that waits for a person, with hints and the tutor.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GameInPlay, Hint, Hints, Offered, Waiting } from "../api/types";
import { type JobState, useAnswer } from "../state/jobs";
import { useKeys } from "../state/keys";
import { Command } from "../widgets/Command";
import { GradeMark, isCostly } from "../widgets/GradeMark";
import { Busy, Failed } from "../widgets/notices";
import { capitalised, percent, points } from "../widgets/words";
import { DicePicker } from "./DicePicker";

const HINTS_AT_FIRST = 3;

interface Props {
  game: GameInPlay;
  waiting: Waiting & { kind: "choice" };
  judge: JobState<string | null>;
  hasTutor: boolean;
  onChoose: (place: number) => void;
}

export function Decision({ game, waiting, judge, hasTutor, onChoose }: Props): JSX.Element {
  const { choices, about, seat } = waiting;
  const [showsHints, setShowsHints] = useState(game.enters_dice);
  const [showsAll, setShowsAll] = useState(choices.length <= HINTS_AT_FIRST + 1);
  const [pending, setPending] = useState<number>();
  const hasJudge = judge.value !== undefined;
  const question = { file: game.file, version: game.version, judge: judge.value };
  const values = useAnswer(
    "hints",
    hasJudge && (hasTutor || showsHints) ? { ...question, explained: [] } : null,
  );
  const verdict = values.value?.choices.find(({ place }) => place === pending);
  const isDoubted = verdict !== undefined && isCostly(verdict.grade);
  const ranked = values.value?.choices.map(({ place }) => place) ?? [];
  const shown = showsAll ? ranked : ranked.slice(0, HINTS_AT_FIRST);
  const explained = isDoubted ? [verdict.place] : showsHints ? shown : [];
  const reasons = useAnswer("hints", explained.length > 0 ? { ...question, explained } : null);
  const hints = reasons.value ?? values.value;

  // The tutor speaks before the choice is made, so that taking it back shows no dice.
  const choose = hasTutor && !judge.failure ? setPending : onChoose;
  const isPassed =
    pending !== undefined &&
    (verdict ? !isDoubted : !!(values.failure ?? judge.failure) || !hasTutor);
  useEffect(() => {
    if (isPassed) onChoose(pending);
  }, [isPassed]);

  const picksDice = choices.some(({ kept }) => kept);
  const worded = choices.map((choice, place) => ({ ...choice, place })).filter(({ kept }) => !kept);
  const digits = worded.slice(0, 9).map(({ place }, key) => [`${key + 1}`, () => choose(place)]);
  useKeys({
    ...(picksDice || isDoubted ? {} : Object.fromEntries(digits)),
    h: () => setShowsHints(!showsHints),
  });

  if (isDoubted && hints) {
    return (
      <Tutor
        hints={hints}
        chosen={verdict.place}
        choices={choices}
        onTakeBack={() => setPending(undefined)}
        onInsist={() => onChoose(verdict.place)}
      />
    );
  }
  const isShared = game.seats.filter((policy) => !policy).length > 1;
  const isJudgeAwaited = (showsHints || pending !== undefined) && judge.isBusy;
  return (
    <>
      <header>
        <h2 class="grow">
          {isShared && `Player ${seat + 1}: `}
          {about}
        </h2>
        <button
          type="button"
          aria-pressed={showsHints}
          aria-keyshortcuts="h"
          onClick={() => setShowsHints(!showsHints)}
        >
          Hint
        </button>
      </header>
      {picksDice && <DicePicker scene={game.scene} choices={choices} onChoose={choose} />}
      <div class="choices">
        {worded.map(({ text, place }, key) => (
          <button type="button" key={place} onClick={() => choose(place)}>
            {!picksDice && key < 9 && <kbd>{key + 1}</kbd>}
            {capitalised(text)}
          </button>
        ))}
      </div>
      {isJudgeAwaited && <Busy doing="Working out the best play for these rules" job={judge} />}
      {showsHints && hints && (
        <HintList
          hints={hints}
          choices={choices}
          onChoose={onChoose}
          onShowAll={showsAll ? undefined : () => setShowsAll(true)}
        />
      )}
      {showsHints && <Failed failure={judge.failure ?? values.failure ?? reasons.failure} />}
    </>
  );
}

function HintText({ hint, choices }: { hint: Hint; choices: Offered[] }): JSX.Element {
  return (
    <>
      <span class="grow">
        {capitalised(choices[hint.place]?.text ?? "")}
        {hint.why && <small>{capitalised(hint.why)}</small>}
      </span>
      <span class="figure">
        <b>{percent(hint.value)}</b>
        <GradeMark grade={hint.grade} />
      </span>
    </>
  );
}

function HintList(props: {
  hints: Hints;
  choices: Offered[];
  onChoose: Props["onChoose"];
  /** Given while only the best few are shown. */
  onShowAll?: () => void;
}): JSX.Element {
  const { hints, choices, onChoose, onShowAll } = props;
  return (
    <>
      <ol class="hints" aria-label="Hints">
        {hints.choices.slice(0, onShowAll && HINTS_AT_FIRST).map((hint) => (
          <li key={hint.place}>
            <button type="button" class="hint" onClick={() => onChoose(hint.place)}>
              <HintText hint={hint} choices={choices} />
            </button>
          </li>
        ))}
      </ol>
      <p class="quiet">
        {hints.is_exact ? "The exact" : "An estimate of the"} chance of winning with the best play
        from here.{" "}
        {onShowAll && (
          <button type="button" class="link" onClick={onShowAll}>
            Show all {hints.choices.length}
          </button>
        )}
      </p>
      <Command line={hints.command} />
    </>
  );
}

interface TutorProps {
  hints: Hints;
  chosen: number;
  choices: Offered[];
  onTakeBack: () => void;
  onInsist: () => void;
}

function Tutor({ hints, chosen, choices, onTakeBack, onInsist }: TutorProps): JSX.Element {
  const shown = hints.choices.filter(({ place }, rank) => rank === 0 || place === chosen);
  useKeys({ Escape: onTakeBack, Enter: onTakeBack });
  return (
    <div class="stack tight" role="alert">
      <h2>
        That costs {hints.is_exact ? "" : "about "}
        {points(shown.at(-1)?.cost ?? 0).replace("+", "")} points of your chance to win
      </h2>
      <ol class="hints">
        {shown.map((hint) => (
          <li key={hint.place} class="hint">
            <HintText hint={hint} choices={choices} />
          </li>
        ))}
      </ol>
      <div class="row">
        <button type="button" class="primary" onClick={onTakeBack}>
          Take it back
        </button>
        <button type="button" onClick={onInsist}>
          Play it anyway
        </button>
      </div>
    </div>
  );
}
