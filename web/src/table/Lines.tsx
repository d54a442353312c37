// A game's story, in words.

import type { JSX } from "preact";
import type { Line } from "../api/scene";
import { capitalised, spoken } from "../widgets/words";

export function Lines({ lines }: { lines: Line[] }): JSX.Element {
  // An event of several lines is the position in letters, which is drawn beside the story.
  const told = lines.filter((line) => line.kind !== "event" || !line.text.includes("\n"));
  return (
    <div class="grow">
      {told.map((line, place) => (
        <p key={place} class={line.kind}>
          {line.kind === "choice" && line.seat && `${seatName(line.seat)}: `}
          {line.kind === "turn" ? `Turn ${line.number}` : capitalised(line.text)}
          {line.kind === "choice" && line.rule && <small>{line.rule}</small>}
        </p>
      ))}
    </div>
  );
}

export function seatName(name: string): string {
  return /^\d+$/.test(name) ? `Player ${name}` : name;
}

export function ending(level: string, winners: number[], seats: string[]): string {
  const names = winners.map((seat) => seatName(seats[seat] ?? "")).join(" and ");
  if (seats.length > 1) return names ? `${names} won` : "Nobody won";
  const outcome = winners.length > 0 ? "Won" : "Lost";
  return level && !["win", "loss"].includes(level) ? `${outcome}: ${spoken(level)}` : outcome;
}
