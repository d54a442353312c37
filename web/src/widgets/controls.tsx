// Controls with their labels.

import type { ComponentChildren, JSX } from "preact";

interface Labelled<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

/** An option is its own label, or a value and a label. */
export function Select(
  props: Labelled<string> & { options: (string | [string, string])[] },
): JSX.Element {
  const pairs = props.options.map((own) => (typeof own === "string" ? [own, own] : own));
  return (
    <label class="control">
      {props.label}
      <select
        aria-label={props.label}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value)}
      >
        {pairs.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

export function TextBox(
  props: Labelled<string> & { placeholder?: string; isNumber?: boolean },
): JSX.Element {
  return (
    <label class="control">
      {props.label}
      <input
        type="text"
        class={props.isNumber ? "short" : undefined}
        inputMode={props.isNumber ? "decimal" : "text"}
        placeholder={props.placeholder}
        value={props.value}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function Tick(props: {
  value: boolean;
  onChange: (value: boolean) => void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={props.value}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <span>{props.children}</span>
    </label>
  );
}

export function Tabs<Name extends string>(props: Labelled<Name> & { names: Name[] }): JSX.Element {
  return (
    <fieldset class="tabs" aria-label={props.label}>
      {props.names.map((name) => (
        <button
          type="button"
          key={name}
          aria-pressed={name === props.value}
          onClick={() => props.onChange(name)}
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
}

export function GamesSelect(props: Omit<Labelled<number>, "label">): JSX.Element {
  const options = [1e3, 1e4, 1e5, 1e6].map((games): [string, string] => [
    `${games}`,
    games.toLocaleString("en"),
  ]);
  return (
    <Select
      label="Games"
      options={options}
      value={`${props.value}`}
      onChange={(games) => props.onChange(Number(games))}
    />
  );
}

/** The list with an item in it, or without. */
export function toggled<Item>(items: Item[], item: Item, isIn: boolean): Item[] {
  const others = items.filter((other) => other !== item);
  return isIn ? [...others, item] : others;
}

/** Nothing, in a game that has no difficulties. */
export function DifficultySelect(props: {
  names: string[];
  value?: string;
  onChange: (name: string) => void;
}): JSX.Element | null {
  const { names, value, onChange } = props;
  return value ? (
    <Select label="Difficulty" options={names} value={value} onChange={onChange} />
  ) : null;
}

/** Submits its form, or stops the job that the form began. */
export function StartButton(props: {
  job: { isBusy: boolean; clear: () => void };
  isReady: boolean;
  children: string;
}): JSX.Element {
  return props.job.isBusy ? (
    <button type="button" key="stop" onClick={props.job.clear}>
      Stop
    </button>
  ) : (
    <button type="submit" key="start" class="primary" disabled={!props.isReady}>
      {props.children}
    </button>
  );
}
