// A text area over a coloured copy of its text, which also shows the mistakes.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Mistake } from "../api/types";
import { MistakeText } from "./notices";

const TOKENS = /(#.*|"(?:[^"\\]|\\.)*"|^\[[^=]*\]\s*$)/;
const KINDS: Record<string, string> = { "#": "comment", '"': "string", "[": "section" };

interface Props {
  label: string;
  text: string;
  mistakes: Mistake[];
  onInput: (text: string) => void;
}

export function CodeEditor({ label, text, mistakes, onInput }: Props): JSX.Element {
  const [area, lines] = [useRef<HTMLTextAreaElement>(null), text.split("\n")];
  const goTo = ({ line, column }: Mistake) => {
    const above = lines.slice(0, (line ?? 1) - 1);
    const place = above.reduce((sum, own) => sum + own.length + 1, (column ?? 1) - 1);
    area.current?.focus({ preventScroll: true });
    area.current?.setSelectionRange(place, place);
    area.current?.previousElementSibling?.children[above.length]?.scrollIntoView({
      block: "center",
    });
  };
  return (
    <div class="editor">
      <div class="layers">
        <div class="lines" aria-hidden="true">
          {lines.map((line, place) => (
            <CodeLine
              key={place}
              line={line}
              mistake={mistakes.find((mistake) => mistake.line === place + 1)}
            />
          ))}
        </div>
        <textarea
          ref={area}
          aria-label={label}
          aria-invalid={mistakes.length > 0}
          spellcheck={false}
          autocapitalize="off"
          value={text}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      </div>
      {mistakes.length > 0 && (
        <div class="notice bad" role="alert">
          {mistakes.map((mistake) => (
            <p key={`${mistake.line}${mistake.cause}`}>
              {mistake.line && (
                <button type="button" class="link" onClick={() => goTo(mistake)}>
                  Line {mistake.line}
                </button>
              )}{" "}
              <MistakeText mistake={mistake} />
            </p>
          ))}
        </div>
      )}
    </div>
  );
}

function CodeLine({ line, mistake }: { line: string; mistake?: Mistake }): JSX.Element {
  return (
    <div class={mistake && "wrong"}>
      {line.split(TOKENS).map((piece, place) => (
        <span key={place} class={place % 2 ? KINDS[piece.charAt(0)] : undefined}>
          {piece}
        </span>
      ))}
      {mistake && <em>{mistake.cause}</em>}
    </div>
  );
}
