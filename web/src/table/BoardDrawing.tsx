import type { JSX } from "preact";
import type { Board } from "../api/scene";
import { SeatKey, Token } from "./Token";

const SQUARE = 10;
const MARKS: Record<string, string> = {
  lake: "M2 4q1.5-1.5 3 0t3 0M2 7q1.5-1.5 3 0t3 0",
  hill: "M1.5 7.5 4 3l1.7 3L7 4.5l1.5 3",
};

export function BoardDrawing({ board, seats }: { board: Board; seats: string[] }): JSX.Element {
  const [height, width] = [board.rows.length, board.rows[0]?.length ?? 0];
  const corner = (column: number, row: number) =>
    `translate(${SQUARE * column} ${SQUARE * (height - 1 - row)})`;
  const box = `-7 -1 ${SQUARE * width + 8} ${SQUARE * height + 8}`;
  return (
    <figure class="drawing squares">
      <svg viewBox={box} role="img" aria-label="The board">
        {board.rows.map((squares, row) => (
          <g key={row}>
            <text class="axis" x="-3.5" y={SQUARE * (height - 0.5 - row)}>
              {row + 1}
            </text>
            {squares.map((kind, column) => (
              <g key={column} class={`square ${kind}`} transform={corner(column, row)}>
                <rect width={SQUARE} height={SQUARE} />
                {MARKS[kind] && <path d={MARKS[kind]} />}
              </g>
            ))}
          </g>
        ))}
        {board.rows[0]?.map((_, column) => (
          <text key={column} class="axis" x={SQUARE * (column + 0.5)} y={SQUARE * height + 3.5}>
            {String.fromCharCode(97 + column)}
          </text>
        ))}
        {board.pieces.map(({ column, row, seat, name, is_raised, is_moving }, place) => {
          const isShared =
            board.pieces.filter((own) => own.column === column && own.row === row).length > 1;
          const middle = SQUARE / 2 + (isShared ? (is_raised ? -1.5 : 1.5) : 0);
          return (
            <g key={place} transform={corner(column, row)}>
              <title>{name}</title>
              <Token
                x={middle}
                y={middle}
                radius={isShared ? 3 : 3.8}
                seat={seat}
                letter={name.split(" ").at(-1)?.charAt(0).toUpperCase() ?? ""}
                isMarked={is_moving}
              />
            </g>
          );
        })}
      </svg>
      <SeatKey seats={seats}>C is a chopper, and J a jeep.</SeatKey>
    </figure>
  );
}
