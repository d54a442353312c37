// The chance of winning at each choice. It is placed by percentages, so its text keeps its size.

import type { JSX } from "preact";
import type { GameReview } from "../api/types";
import { isCostly } from "../widgets/GradeMark";
import { percent, points } from "../widgets/words";

const LEVELS = [0, 0.25, 0.5, 0.75, 1];
const MAX_TURN_LABELS = 8;

export function ChanceChart({ review }: { review: GameReview }): JSX.Element {
  const { expected, course, result } = review;
  const x = (place: number) => `${(100 * (place + 1)) / (course.length + 1)}%`;
  const y = (chance: number) => `${100 * (1 - chance)}%`;
  const stops = [{ value: expected, cost: 0 }, ...course, { value: result, cost: 0 }];
  const turns = course
    .map(({ turn }, place) => ({ turn, place }))
    .filter(({ turn, place }) => course[place - 1]?.turn !== turn);
  const stride = Math.ceil(turns.length / MAX_TURN_LABELS);
  return (
    <figure class="chart">
      <svg role="img" aria-label={`From ${percent(expected)} at the start to ${percent(result)}`}>
        {LEVELS.map((level) => (
          <g key={level}>
            <line class="rule" x2="100%" y1={y(level)} y2={y(level)} />
            <text class="level" x="-8" y={y(level)}>
              {100 * level}%
            </text>
          </g>
        ))}
        {turns
          .filter((_, place) => place % stride === 0)
          .map(({ turn, place }) => (
            <text key={place} class="turn" x={x(place)} y="100%" dy="18">
              {turn}
            </text>
          ))}
        {stops.slice(1).map(({ value }, place) => {
          const { value: before = 0, cost = 0 } = stops[place] ?? {};
          return (
            <line
              key={place}
              class="course"
              x1={x(place - 1)}
              y1={y(before - cost)}
              x2={x(place)}
              y2={y(value)}
            />
          );
        })}
        {course.map(({ value, cost, grade, turn, chosen }, place) => (
          <g key={place}>
            <title>{`Turn ${turn}: ${chosen} (${grade}, ${points(-cost)})`}</title>
            <line
              class={isCostly(grade) ? "drop" : "course"}
              x1={x(place)}
              x2={x(place)}
              y1={y(value)}
              y2={y(value - cost)}
            />
            {isCostly(grade) && <circle class="drop" cx={x(place)} cy={y(value - cost)} r="4.5" />}
          </g>
        ))}
      </svg>
      <figcaption class="quiet">By turn. A drop that ends in a dot is a costly choice.</figcaption>
    </figure>
  );
}
