// Starting a game, or going on with a saved one. The coach is the same with real dice.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Draft } from "../api/types";
import { filesOf, useFolder } from "../state/folder";
import { useJob } from "../state/jobs";
import { go } from "../state/route";
import { type Rules, usualDifficulty } from "../state/rules";
import { BrokenRules } from "../widgets/BrokenRules";
import { DifficultySelect, Select, TextBox } from "../widgets/controls";
import { Empty, Failed, StandInNote, Warnings } from "../widgets/notices";
import { SavedGames } from "../widgets/SavedGames";
import { Game } from "./Game";

interface Props {
  rules: Rules;
  draft: Draft;
  screen: "play" | "coach";
  open?: string;
}

export function Play(props: Props): JSX.Element {
  const { rules, draft, screen, open } = props;
  const saved = filesOf(useFolder(), rules.subject.game, "saved_game");
  if (open) return <Game key={open} file={open} />;
  if (draft.mistakes.length > 0) return <BrokenRules />;
  if (!draft.is_playable) {
    return (
      <Empty title={`${draft.title} cannot be played here`}>
        <p>
          Choose Get to da Choppa! or a dice game at the top. You can step through any game's runs
          under Results.
        </p>
      </Empty>
    );
  }
  return (
    <div class="narrow stack">
      <div>
        <h1>{screen === "coach" ? "A coach at the table" : `Play ${draft.title}`}</h1>
        <p class="quiet">
          {screen === "coach"
            ? `Play ${draft.title} with real dice. Tap in what was drawn and rolled, and see what each choice is worth.`
            : "The studio rolls the dice. Ask for a hint at any time, or let the tutor watch."}
        </p>
      </div>
      <NewGame {...props} />
      {saved.length > 0 && <h2>Go on with a saved game</h2>}
      <SavedGames files={saved} />
    </div>
  );
}

function NewGame({ rules, draft, screen }: Props): JSX.Element {
  const [folder, job, isCoach] = [useFolder(), useJob("start"), screen === "coach"];
  const [difficulty, setDifficulty] = useState(usualDifficulty(draft));
  const rival = isCoach ? "" : (draft.policies[0] ?? "");
  const [seats, setSeats] = useState(draft.seats.map((_, seat) => (seat === 0 ? "" : rival)));
  const [seed, setSeed] = useState("");
  const isSeedValid = /^\d{0,15}$/.test(seed.trim());
  const files = filesOf(folder, rules.subject.game, "policy").map(({ file }) => file);
  const submit = async (event: Event) => {
    event.preventDefault();
    const chosenSeed = seed.trim() ? Number(seed) : undefined;
    const question = {
      rules: rules.subject,
      difficulty,
      seats,
      enters_dice: isCoach,
      seed: chosenSeed,
    };
    const game = await job.run(question);
    if (!game) return;
    folder.refresh();
    go({ open: game.file });
  };
  return (
    <form class="panel" aria-label="New game" onSubmit={submit}>
      <div class="row bottom">
        <DifficultySelect names={draft.difficulties} value={difficulty} onChange={setDifficulty} />
        {seats.length > 1 &&
          seats.map((policy, seat) => (
            <Select
              key={seat}
              label={`Player ${seat + 1}`}
              options={[["", "A person"], ...draft.policies, ...files]}
              value={policy}
              onChange={(chosen) => setSeats(seats.with(seat, chosen))}
            />
          ))}
        {!isCoach && (
          <TextBox label="Seed" isNumber placeholder="any" value={seed} onChange={setSeed} />
        )}
        <button type="submit" class="primary" disabled={job.isBusy || !isSeedValid}>
          Start a game
        </button>
      </div>
      <Warnings texts={isSeedValid ? [] : ["a seed is a whole number of up to 15 digits"]} />
      <Failed failure={job.failure} />
      <StandInNote parts={draft.stand_in} />
    </form>
  );
}
