import type { JSX } from "preact";
import type { DiceRow, Face } from "../api/scene";
import { capitalised } from "../widgets/words";

/** For each number, its pips on a grid of three by three. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function faceName({ number, word }: Face): string {
  return [number, word].filter((part) => part !== null && part !== "").join(" ");
}

/** Goes inside an element of the class `die`, which gives its name. */
export function DieFace({ face: { number, word } }: { face: Face }): JSX.Element {
  const pips = number ? PIPS[number] : undefined;
  return (
    <>
      <span class={number === null ? "cube worded" : "cube"} aria-hidden="true">
        {pips ? (
          <svg viewBox="0 0 12 12" aria-hidden="true">
            {pips.map((pip) => (
              <circle key={pip} cx={3 + 3 * (pip % 3)} cy={3 + 3 * Math.floor(pip / 3)} r="1.1" />
            ))}
          </svg>
        ) : (
          (number ?? word)
        )}
      </span>
      {number !== null && word && <small aria-hidden="true">{word}</small>}
    </>
  );
}

export function Die({ face }: { face: Face }): JSX.Element {
  return (
    <span class="die" role="img" aria-label={faceName(face)}>
      <DieFace face={face} />
    </span>
  );
}

export function Dice({ row }: { row: DiceRow }): JSX.Element {
  return (
    <div>
      <h3>{capitalised(row.name)}</h3>
      <div class="dice">
        {row.faces.map((face, place) => (
          <Die key={place} face={face} />
        ))}
      </div>
    </div>
  );
}
