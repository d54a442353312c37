// How numbers and names are written.

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** A difference of two shares, in percentage points. */
export function points(difference: number): string {
  const size = Math.abs(100 * difference).toFixed(1);
  return size === "0.0" ? size : `${difference < 0 ? "−" : "+"}${size}`;
}

/** Half of an interval's width in points, rounded up so that it never claims too much. */
export function margin(low: number | null, high: number | null): string {
  return low === null || high === null ? "" : `±${(Math.ceil(500 * (high - low)) / 10).toFixed(1)}`;
}

export function count(number: number, noun: string, nouns = `${noun}s`): string {
  return `${number.toLocaleString("en")} ${number === 1 ? noun : nouns}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A key of a rules file, as a label. */
export function spoken(key: string): string {
  return key.replaceAll("_", " ");
}

export function date(seconds: number): string {
  return new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

export function distinct<Item>(items: Item[]): Item[] {
  return [...new Set(items)];
}
