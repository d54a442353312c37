// Choosing dice by tapping them. What is legal comes from the server's list of choices.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Scene } from "../api/scene";
import type { Offered } from "../api/types";
import { useKeys } from "../state/keys";
import { DieFace, faceName } from "../table/Dice";
import { capitalised } from "../widgets/words";

interface Props {
  scene: Scene;
  choices: Offered[];
  onChoose: (place: number) => void;
}

function countOf(names: string[], name: string): number {
  return names.filter((own) => own === name).length;
}

function includesAll(names: string[], wanted: string[]): boolean {
  return wanted.every((name) => countOf(names, name) >= countOf(wanted, name));
}

export function DicePicker({ scene, choices, onChoose }: Props): JSX.Element {
  const rowName = choices.find(({ kept }) => kept)?.kept?.name;
  const faces = scene.dice.find(({ name }) => name === rowName)?.faces ?? [];
  const names = faces.map(faceName);
  const sets = choices.map(({ kept }) => kept?.faces.map(faceName));
  const legal = sets.filter((set) => set !== undefined);
  // A die that every choice keeps cannot be let go.
  const isForced = names.map((name, place) =>
    legal.every((set) => countOf(set, name) > countOf(names.slice(0, place), name)),
  );
  const [isKept, setKept] = useState(isForced);
  const kept = names.filter((_, place) => isKept[place]);
  const chosen = sets.findIndex((set) => set?.length === kept.length && includesAll(set, kept));
  const canToggle = (place: number) =>
    isKept[place]
      ? !isForced[place]
      : legal.some((set) => includesAll(set, [...kept, names[place] ?? ""]));
  const toggle = (place: number) => canToggle(place) && setKept(isKept.with(place, !isKept[place]));
  const confirm = chosen >= 0 ? () => onChoose(chosen) : undefined;
  const digits = faces.slice(0, 9).map((_, place) => [`${place + 1}`, () => toggle(place)]);
  useKeys({ ...Object.fromEntries(digits), Enter: confirm });
  return (
    <>
      <div class="dice picked">
        {faces.map((face, place) => (
          <button
            type="button"
            key={place}
            class="die"
            aria-label={`Keep ${faceName(face)}`}
            aria-pressed={isKept[place]}
            disabled={!canToggle(place)}
            onClick={() => toggle(place)}
          >
            <DieFace face={face} />
          </button>
        ))}
      </div>
      <button type="button" class="primary confirm" disabled={!confirm} onClick={confirm}>
        {confirm ? capitalised(choices[chosen]?.text ?? "") : "Tap the dice to keep"}
      </button>
      <p class="quiet keys">
        <kbd>1</kbd>–<kbd>{digits.length}</kbd> pick dice, <kbd>Enter</kbd> goes on, <kbd>H</kbd>{" "}
        hints, <kbd>U</kbd> undoes
      </p>
    </>
  );
}
