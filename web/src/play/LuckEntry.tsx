// Entering what real dice showed, or which card was drawn.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Waiting } from "../api/types";
import { useKeys } from "../state/keys";
import { Die, DieFace, faceName } from "../table/Dice";
import { count } from "../widgets/words";

interface Props {
  waiting: Waiting & { kind: "luck" };
  onEnter: (entry: string) => void;
}

export function LuckEntry({ waiting: { dice, prompt }, onEnter }: Props): JSX.Element {
  const [sides, setSides] = useState<number[]>([]);
  // The last die sends the roll, so a roll takes one tap a die.
  const tap = (side: number) => {
    if (dice === null) return onEnter(`draw ${side + 1}`);
    const all = [...sides, side];
    if (all.length < dice) return setSides(all);
    onEnter(`roll ${all.map((own) => own + 1).join(" ")}`);
  };
  const erase = () => setSides(sides.slice(0, -1));
  const digits = prompt.outcomes.slice(0, 9).map((_, side) => [`${side + 1}`, () => tap(side)]);
  useKeys({ ...Object.fromEntries(digits), Backspace: erase });
  const areCards = dice === null && prompt.outcomes.every(({ number }) => number === null);
  return (
    <>
      <h2>
        {prompt.question}
        {dice !== null && dice > 1 && `: tap ${count(dice, "die", "dice")}`}
      </h2>
      {dice !== null && dice > 1 && (
        <div class="dice entered" role="status" aria-label={`${sides.length} of ${dice} entered`}>
          {Array.from({ length: dice }, (_, place) => {
            const face = prompt.outcomes[sides[place] ?? -1];
            return face ? <Die key={place} face={face} /> : <span key={place} class="die blank" />;
          })}
          <button type="button" class="link" disabled={sides.length === 0} onClick={erase}>
            Erase
          </button>
        </div>
      )}
      <div class={areCards ? "choices" : "dice pad"}>
        {prompt.outcomes.map((face, side) => (
          <button
            type="button"
            key={side}
            class={areCards ? undefined : "die"}
            aria-label={faceName(face)}
            onClick={() => tap(side)}
          >
            {areCards ? face.word : <DieFace face={face} />}
          </button>
        ))}
      </div>
    </>
  );
}
