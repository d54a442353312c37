// One person's game, choice by choice.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { GameReview, Judged } from "../api/types";
import { useFolder } from "../state/folder";
import { useAnswer } from "../state/jobs";
import { linkTo } from "../state/route";
import { Command } from "../widgets/Command";
import { Select } from "../widgets/controls";
import { GRADES, GradeMark, isCostly } from "../widgets/GradeMark";
import { Busy, Empty, Failed, StandInNote } from "../widgets/notices";
import { SavedGames } from "../widgets/SavedGames";
import { capitalised, percent, points } from "../widgets/words";
import { ChanceChart } from "./ChanceChart";

const COSTLIEST_SHOWN = 5;

export function Review({ open }: { open?: string }): JSX.Element {
  const saved = useFolder().files.filter(({ kind }) => kind === "saved_game");
  if (open) return <ReviewOf key={open} file={open} />;
  if (saved.length === 0) {
    return (
      <Empty title="No game to review yet">
        <p>
          <a href={linkTo({ screen: "play" })}>Play one</a>, or enter a real one with the{" "}
          <a href={linkTo({ screen: "coach" })}>coach</a>.
        </p>
      </Empty>
    );
  }
  return (
    <div class="narrow stack">
      <h1>Review a game</h1>
      <SavedGames files={saved} />
    </div>
  );
}

function ReviewOf({ file }: { file: string }): JSX.Element {
  const [seat, setSeat] = useState<string>();
  const game = useAnswer("play", { file, move: "look" }).value;
  const judge = useAnswer("judge", { file });
  const review = useAnswer(
    "review",
    judge.value === undefined ? null : { file, judge: judge.value, seat },
  );
  const seats = game?.seats.map((policy, own): [string, string] => [
    `${own + 1}`,
    `Player ${own + 1}, ${policy || "a person"}`,
  ]);
  return (
    <>
      <div class="heading">
        <div class="grow">
          <h1>Review{game && ` of ${game.title}`}</h1>
          <p class="quiet">
            <a href={linkTo({})}>All games</a> · {file}
          </p>
        </div>
        <div class="row bottom">
          {game && seats && seats.length > 1 && (
            <Select
              label="Seat"
              options={seats}
              value={seat ?? `${game.seats.indexOf("") + 1}`}
              onChange={setSeat}
            />
          )}
          {game && game.waiting.kind !== "over" && (
            <a
              class="button"
              href={linkTo({ screen: game.enters_dice ? "coach" : "play", open: file })}
            >
              Go on with the game
            </a>
          )}
        </div>
      </div>
      {judge.isBusy && <Busy doing="Working out the best play for these rules" job={judge} />}
      {review.isBusy && <Busy doing="Judging each choice" />}
      <Failed failure={judge.failure ?? review.failure} />
      {review.value && !review.isBusy && <Findings review={review.value} />}
    </>
  );
}

function Findings({ review }: { review: GameReview }): JSX.Element {
  const { course } = review;
  const costliest = course.filter(({ grade }) => isCostly(grade)).sort((a, b) => b.cost - a.cost);
  const parts = [
    ["Chance at the start", percent(review.expected)],
    ["Luck", points(review.luck)],
    ["Choices", points(review.choices)],
    [review.is_finished ? "Result" : "After the last choice", percent(review.result)],
  ];
  return (
    <div class="with-side side-last">
      <aside class="panel" aria-label="Every choice">
        <h2>Every choice</h2>
        <p class="row">
          {GRADES.map((grade) => (
            <span key={grade} class="unbroken">
              {course.filter((own) => own.grade === grade).length} <GradeMark grade={grade} />
            </span>
          ))}
        </p>
        <Choices choices={course} />
      </aside>
      <div class="stack">
        <section class="panel" aria-label="Luck and choices">
          <dl class="split">
            {parts.map(([name, figure]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{figure}</dd>
              </div>
            ))}
          </dl>
          <p class="quiet">
            The first three add up to the last, in points of the chance to win. Luck is all that was
            out of your hands. The values are those of <b>{review.judge}</b>.
          </p>
          <StandInNote parts={review.stand_in} />
        </section>
        <section class="panel" aria-label="The chance of winning">
          <h2>The chance of winning</h2>
          <ChanceChart review={review} />
        </section>
        <section class="panel" aria-label="The costliest choices">
          <h2>The costliest choices</h2>
          {costliest.length === 0 && <p class="quiet">No choice cost as much as a point.</p>}
          <Choices choices={costliest.slice(0, COSTLIEST_SHOWN)} />
          <Command line={review.command} />
        </section>
      </div>
    </div>
  );
}

function Choices({ choices }: { choices: Judged[] }): JSX.Element {
  return (
    <ol class="log judged">
      {choices.map(({ choice, turn, chosen, better, cost, grade }) => (
        <li key={choice}>
          <span class="grow">
            <span class="quiet">Turn {turn}</span> {capitalised(chosen)}
            {better && grade !== "best" && <small>Better: {better}</small>}
          </span>
          <span class="figure">
            {grade !== "best" && <b>{points(-cost)}</b>}
            <GradeMark grade={grade} />
          </span>
        </li>
      ))}
    </ol>
  );
}
