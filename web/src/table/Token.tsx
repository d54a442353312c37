// Pieces. The seats differ in shape as well as in colour.

import type { ComponentChildren, JSX } from "preact";
import { seatName } from "./Lines";

interface Props {
  x: number;
  y: number;
  radius: number;
  seat: number;
  letter: string;
  isMarked?: boolean;
}

export function Token({ x, y, radius, seat, letter, isMarked }: Props): JSX.Element {
  return (
    <g
      class={`token seat-${seat}${isMarked ? " marked" : ""}`}
      transform={`translate(${x} ${y}) scale(${radius / 4})`}
    >
      <rect x="-4" y="-4" width="8" height="8" rx={seat === 0 ? 4 : 1} />
      <text>{letter}</text>
    </g>
  );
}

export function SeatKey(props: { seats: string[]; children: ComponentChildren }): JSX.Element {
  return (
    <ul class="key-list">
      {props.seats.map((name, seat) => (
        <li key={name}>
          <svg viewBox="-5 -5 10 10" aria-hidden="true">
            <Token x={0} y={0} radius={4} seat={seat} letter="" />
          </svg>
          {seatName(name)}
        </li>
      ))}
      <li>{props.children}</li>
    </ul>
  );
}
