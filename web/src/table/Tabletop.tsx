// A position, with whatever parts its game has.

import type { ComponentChildren, JSX } from "preact";
import type { CardFace, Scene } from "../api/scene";
import { BoardDrawing } from "./BoardDrawing";
import { Dice } from "./Dice";
import { MapDrawing } from "./MapDrawing";
import { Tracks } from "./Tracks";

interface Props {
  scene: Scene;
  cards: CardFace[];
  seats: string[];
  /** The name of a row of dice that the children draw. */
  diceInUse?: string;
  /** What the player is asked. */
  children?: ComponentChildren;
}

export function Tabletop({ scene, cards, seats, diceInUse, children }: Props): JSX.Element {
  const card = cards.find(({ id }) => id === scene.card);
  return (
    <div class="stack">
      <section class="panel tabletop" aria-label="The table">
        {scene.title && <h2>{scene.title}</h2>}
        <div class="counters">
          {scene.counters.map(({ owner, values }) => (
            <section key={owner} aria-label={owner}>
              <h3>{owner}</h3>
              <dl>
                {values.map(([name, value]) => (
                  <div key={name}>
                    <dt>{name}</dt>
                    <dd>{value}</dd>
                  </div>
                ))}
              </dl>
            </section>
          ))}
        </div>
        <Tracks tracks={scene.tracks} />
        {scene.board && <BoardDrawing board={scene.board} seats={seats} />}
        {scene.map && <MapDrawing map={scene.map} seats={seats} />}
        {scene.text && <pre>{scene.text}</pre>}
        {scene.dice
          .filter((row) => row.name !== diceInUse)
          .map((row) => (
            <Dice key={row.name} row={row} />
          ))}
      </section>
      {children}
      {card && <Card card={card} />}
    </div>
  );
}

function Card({ card }: { card: CardFace }): JSX.Element {
  const [titles = [], ...rows] = card.table;
  return (
    <article class="card face" aria-label={`The card ${card.title}`}>
      <header>
        <h2>{card.title}</h2>
      </header>
      <table>
        <thead>
          <tr>
            {titles.map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells) => (
            <tr key={cells[0]}>
              {cells.map((cell, place) => (
                <td key={place}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {card.notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
      {card.special_rules.map((rule) => (
        <p key={rule} class="special">
          {rule}
        </p>
      ))}
    </article>
  );
}
