import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { GameInPlay } from "../api/types";
import { Lines } from "../table/Lines";
import { Dialog } from "../widgets/Dialog";
import { count } from "../widgets/words";

const ENTRIES_SHOWN = 150;

interface Props {
  game: GameInPlay;
  /** With how many entries to keep. */
  onBackTo: (entries: number) => void;
}

/** What has happened, newest first. A person's entries can be made again. */
export function History({ game: { log }, onBackTo }: Props): JSX.Element {
  const [doubted, setDoubted] = useState<number>();
  const laterThan = (place: number) =>
    log.slice(place + 1).filter((own) => own.is_by_person).length;
  const redo = (place: number) => {
    setDoubted(undefined);
    onBackTo(place - 1);
  };
  const entries = log
    .map((entry, place) => ({ ...entry, place }))
    .filter(({ lines }) => lines.length);
  return (
    <aside class="panel" aria-label="What has happened">
      <h2>What has happened</h2>
      {entries.length === 0 && <p class="quiet">Nothing yet.</p>}
      <ol class="log">
        {entries
          .slice(-ENTRIES_SHOWN)
          .toReversed()
          .map(({ lines, is_by_person, place }) => (
            <li key={place}>
              <Lines lines={lines} />
              {is_by_person && (
                <button
                  type="button"
                  class="link"
                  onClick={() => (laterThan(place) ? setDoubted(place) : redo(place))}
                >
                  Correct
                </button>
              )}
            </li>
          ))}
      </ol>
      {doubted !== undefined && (
        <Dialog
          title="Go back?"
          action="Go back"
          onSubmit={() => redo(doubted)}
          onClose={() => setDoubted(undefined)}
        >
          <p>
            This also takes back the {count(laterThan(doubted), "entry", "entries")} that you made
            after it.
          </p>
        </Dialog>
      )}
    </aside>
  );
}
