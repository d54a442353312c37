// The control for one value.

import type { JSX } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { Change, Mistake } from "../../api/types";
import { MistakeText } from "../../widgets/notices";
import { distinct, spoken } from "../../widgets/words";
import { type FieldProps, FormContext } from "./fields";

const TYPING_MILLISECONDS = 60;
/** Beside the field, a message need not begin with its dotted path. */
const OWN_NAME = /^`[^`]*` (?=must)/;

export function Mistakes({ mistakes }: { mistakes: Mistake[] }): JSX.Element {
  return (
    <>
      {mistakes.map((mistake) => (
        <span key={mistake.cause} class="mistake" role="alert">
          <MistakeText mistake={{ ...mistake, cause: mistake.cause.replace(OWN_NAME, "") }} />
        </span>
      ))}
    </>
  );
}

export function Leaf({ field, label }: FieldProps): JSX.Element {
  const change = useContext(FormContext);
  const { kind, path, value, words, mistakes } = field;
  if (kind === "number" || kind === "numbers" || (kind === "text" && words.length === 0)) {
    const as = kind === "text" ? "text" : "number";
    return <Typed field={field} label={label} value={`${value}`} as={as} />;
  }
  return (
    <>
      {kind === "flag" && (
        <input
          type="checkbox"
          aria-label={label}
          checked={value === true}
          onChange={() => change({ change: "put", path, toml: `${!value}` })}
        />
      )}
      {kind === "spaces" && <Spaces field={field} label={label} />}
      {kind === "text" && (
        <select
          aria-label={label}
          aria-invalid={mistakes.length > 0}
          value={`${value}`}
          onChange={(event) => change({ change: "text", path, text: event.currentTarget.value })}
        >
          {distinct([...words, `${value}`]).map((word) => (
            <option key={word} value={word}>
              {spoken(word)}
            </option>
          ))}
        </select>
      )}
      <Mistakes mistakes={mistakes} />
    </>
  );
}

/** A value is sent as it is typed. Rolls are sent on leaving the box, as they rearrange the rows. */
export function Typed(props: FieldProps & { value: string; as: Change["change"] }): JSX.Element {
  const { field, label, value, as } = props;
  const change = useContext(FormContext);
  const [typed, setTyped] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const [timer, sent] = [useRef(0), useRef(0)];
  // The box gives way to a value that comes from elsewhere, as by undoing.
  useEffect(() => {
    if (sent.current > 0) return;
    setTyped(undefined);
    setRefusal(undefined);
  }, [value]);

  const send = async (text: string) => {
    const failure = await change({ change: as, path: field.path, text });
    setRefusal(failure?.message);
    if (as === "rolls" && !failure) setTyped(undefined);
  };
  const type = (text: string) => {
    setTyped(text);
    if (as === "rolls") return;
    clearTimeout(timer.current);
    const mine = ++sent.current;
    timer.current = setTimeout(async () => {
      await send(text);
      setTimeout(() => {
        if (sent.current === mine) sent.current = 0;
      }, 4 * TYPING_MILLISECONDS);
    }, TYPING_MILLISECONDS);
  };
  const nudge = (event: KeyboardEvent) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (field.kind !== "number" || as === "rolls" || !step || !/^-?\d+$/.test(shown)) return;
    event.preventDefault();
    type(`${Number(shown) + step}`);
  };

  const shown = typed ?? value;
  const refused = refusal ? [{ cause: refusal, hints: [], line: null, column: null }] : [];
  const mistakes = refusal || as === "rolls" ? refused : field.mistakes;
  const common = { "aria-label": label, "aria-invalid": mistakes.length > 0, value: shown };
  return (
    <>
      {value.includes("\n") ? (
        <textarea
          {...common}
          class="grid-text"
          rows={shown.split("\n").length}
          spellcheck={false}
          onInput={(event) => type(event.currentTarget.value)}
        />
      ) : (
        <input
          {...common}
          type="text"
          class={as === "rolls" ? as : field.kind}
          size={Math.max(shown.length, 1)}
          spellcheck={false}
          autocomplete="off"
          onInput={(event) => type(event.currentTarget.value)}
          onChange={as === "rolls" ? () => send(shown) : undefined}
          onKeyDown={nudge}
        />
      )}
      <Mistakes mistakes={mistakes} />
    </>
  );
}

/** A path. Pressing a space gives it the next kind. */
function Spaces({ field: { path, value, words }, label }: FieldProps): JSX.Element {
  const change = useContext(FormContext);
  const spaces = `${value}`.split(/[\s,]+/).filter(Boolean);
  const put = (next: string[]) =>
    change({ change: "put", path, toml: JSON.stringify(next.join(" ")) });
  const after = (word: string) => words[(words.indexOf(word) + 1) % words.length] ?? word;
  return (
    <span class="spaces">
      {spaces.map((space, place) => (
        <button
          type="button"
          key={place}
          class={words.includes(space) ? `space ${space}` : "space"}
          title={space}
          aria-label={`${label} ${place + 1}: ${space}`}
          onClick={() => put(spaces.with(place, after(space)))}
        />
      ))}
      <span class="resize">
        <button
          type="button"
          class="icon"
          aria-label={`${label}: one fewer`}
          disabled={spaces.length <= 1}
          onClick={() => put(spaces.slice(0, -1))}
        >
          −
        </button>
        <button
          type="button"
          class="icon"
          aria-label={`${label}: one more`}
          onClick={() => put([...spaces, ...words.slice(0, 1)])}
        >
          +
        </button>
      </span>
    </span>
  );
}
