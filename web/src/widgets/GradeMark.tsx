import type { JSX } from "preact";
import type { Grade } from "../api/types";

export const GRADES: Grade[] = ["best", "good", "doubtful", "mistake", "blunder"];

export function isCostly(grade: Grade): boolean {
  return grade !== "best" && grade !== "good";
}

export function GradeMark({ grade }: { grade: Grade }): JSX.Element {
  return <span class={`badge grade-${grade}`}>{grade}</span>;
}
