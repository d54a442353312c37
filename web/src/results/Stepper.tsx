// One game of a run, a step at a time.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Run, RunRow } from "../api/types";
import { useAnswer } from "../state/jobs";
import { useKeys } from "../state/keys";
import { ending, Lines } from "../table/Lines";
import { Tabletop } from "../table/Tabletop";
import { Command } from "../widgets/Command";
import { Select, TextBox } from "../widgets/controls";
import { Busy, Failed, Warnings } from "../widgets/notices";
import { spoken } from "../widgets/words";

/** The server sends this many at a time. */
const PAGE = 200;
const STEPS_RECALLED = 6;

export function Stepper({ folder, run }: { folder: string; run: Run }): JSX.Element {
  const [place, setPlace] = useState(0);
  const [typed, setTyped] = useState(`${run.first_game}`);
  const [row, last] = [run.rows[place], run.first_game + run.games - 1];
  const index = /^\d+$/.test(typed.trim()) ? Number(typed) : -1;
  const isKnown = index >= run.first_game && index <= last;
  const nameOf = (own: RunRow) =>
    [own.policy, own.difficulty, own.variant].filter(Boolean).join(", ");
  return (
    <>
      <div class="row bottom">
        <Select
          label="Row"
          options={run.rows.map((own, number) => [`${number}`, nameOf(own)])}
          value={`${place}`}
          onChange={(chosen) => setPlace(Number(chosen))}
        />
        <TextBox label="Game number" isNumber value={typed} onChange={setTyped} />
        {row?.examples.map(({ level, game_index }) => (
          <button
            type="button"
            key={level}
            title="A game that ended so"
            aria-pressed={game_index === index}
            onClick={() => setTyped(`${game_index}`)}
          >
            {spoken(level)}
          </button>
        ))}
      </div>
      <Warnings
        texts={isKnown ? [] : [`the games are numbered from ${run.first_game} to ${last}`]}
      />
      {row && isKnown && (
        <Steps key={`${place}/${index}`} folder={folder} row={row} index={index} />
      )}
    </>
  );
}

function Steps(props: { folder: string; row: RunRow; index: number }): JSX.Element {
  const { policy, difficulty, variant } = props.row;
  const [wanted, setWanted] = useState(0);
  const first = wanted - (wanted % PAGE);
  const question = {
    folder: props.folder,
    game_index: props.index,
    policy,
    difficulty,
    variant,
    first,
  };
  const { value: game, failure } = useAnswer("scenes", question);
  const last = (game?.total ?? 1) - 1;
  const show = (step: number) => setWanted(Math.max(0, Math.min(step, last)));
  useKeys({
    ArrowLeft: () => show(wanted - 1),
    ArrowRight: () => show(wanted + 1),
    Home: () => show(0),
    End: () => show(last),
  });
  if (!game) return failure ? <Failed failure={failure} /> : <Busy doing="Replaying" />;

  const here = Math.max(0, Math.min(wanted - game.first, game.steps.length - 1));
  const step = game.steps[here];
  const recent = game.steps.slice(Math.max(0, here + 1 - STEPS_RECALLED), here + 1);
  return (
    <>
      <div class="row stepper">
        <button type="button" disabled={wanted === 0} onClick={() => show(wanted - 1)}>
          Back
        </button>
        <input
          type="range"
          class="grow"
          aria-label="Step"
          max={last}
          value={wanted}
          onInput={(event) => show(event.currentTarget.valueAsNumber)}
        />
        <button
          type="button"
          class="primary"
          disabled={wanted === last}
          onClick={() => show(wanted + 1)}
        >
          Next
        </button>
      </div>
      <div class="with-side side-last">
        <aside class="panel" aria-label="What happened" aria-live="polite">
          <h2>
            Step {wanted + 1} of {game.total}
          </h2>
          {wanted === last && <p class="finding">{ending(game.level, game.winners, game.seats)}</p>}
          <ol class="log">
            {recent.toReversed().map(({ lines }, age) => (
              <li key={age}>
                <Lines lines={lines} />
              </li>
            ))}
          </ol>
          <Command line={game.command} />
        </aside>
        {step && <Tabletop scene={step.scene} cards={game.cards} seats={game.seats} />}
      </div>
    </>
  );
}
