import type { JSX } from "preact";

/** A share from 0 to 1, with its interval as a darker band. */
export function RateBar({ low, high }: { low: number | null; high: number | null }): JSX.Element {
  const [from, to] = [100 * (low ?? 0), 100 * (high ?? 0)];
  return (
    <span class="rate-bar">
      <span class="sure" style={{ width: `${from}%` }} />
      {high !== null && <span class="interval" style={{ width: `${to - from}%` }} />}
    </span>
  );
}
