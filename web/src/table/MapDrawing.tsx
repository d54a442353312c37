import type { JSX } from "preact";
import type { RoadMap } from "../api/scene";
import { SeatKey, Token } from "./Token";

const [COLUMN, HALF_ROW] = [40, 21];
/** Any smaller, and the names could not be read. The map scrolls instead. */
const LEAST_SCALE = 1.9;
const PIECE_RADIUS = 3.2;

export function MapDrawing({ map, seats }: { map: RoadMap; seats: string[] }): JSX.Element {
  const places = map.points.map(({ place: [x, y] }) => ({ x: COLUMN * x, y: HALF_ROW * y }));
  const width = Math.max(...places.map(({ x }) => x)) + COLUMN;
  const height = Math.max(...places.map(({ y }) => y)) + 2 * HALF_ROW;
  return (
    <figure class="drawing roads">
      <svg
        viewBox={`${-COLUMN / 2} ${-HALF_ROW} ${width} ${height}`}
        role="img"
        aria-label="The map"
        style={{ minWidth: `${LEAST_SCALE * width}px` }}
      >
        {map.roads.map(([from, to]) => {
          const [a, b] = [places[from], places[to]];
          return (
            <line key={`${from}-${to}`} class="road" x1={a?.x} y1={a?.y} x2={b?.x} y2={b?.y} />
          );
        })}
        {map.points.map(({ name, is_flag, owner, pieces }, point) => {
          const here = pieces.flatMap((letters, seat) =>
            [...letters].map((letter) => ({ seat, letter })),
          );
          const gap = Math.min(2 * PIECE_RADIUS + 0.6, (COLUMN - 8) / here.length);
          return (
            <g key={name} transform={`translate(${places[point]?.x} ${places[point]?.y})`}>
              {owner === null ? (
                <circle class="point" r={is_flag ? 5.5 : 2.5} />
              ) : (
                <Token x={0} y={0} radius={5.5} seat={owner} letter="" />
              )}
              {is_flag && (
                <path class={owner === null ? "flag" : "flag held"} d="M-1.5 3v-6l4 1.6-4 1.6" />
              )}
              <text class="place" y="10.5">
                {name}
              </text>
              {here.map((piece, place) => (
                <Token
                  key={place}
                  {...piece}
                  x={gap * (place - (here.length - 1) / 2)}
                  y={-10.5}
                  radius={PIECE_RADIUS}
                />
              ))}
            </g>
          );
        })}
      </svg>
      <SeatKey seats={seats}>T is a tank, and S a soldier.</SeatKey>
    </figure>
  );
}
