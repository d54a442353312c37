// A game in progress. The server keeps it, and saves it after every move.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call, Failure } from "../api/call";
import type { GameInPlay, Move } from "../api/types";
import { useAnswer } from "../state/jobs";
import { useKeys } from "../state/keys";
import { linkTo } from "../state/route";
import { useStored } from "../state/stored";
import { ending } from "../table/Lines";
import { Tabletop } from "../table/Tabletop";
import { Tick } from "../widgets/controls";
import { Busy, Failed, StandInMark } from "../widgets/notices";
import { Decision } from "./Decision";
import { History } from "./History";
import { LuckEntry } from "./LuckEntry";

function useGame(file: string) {
  const [game, setGame] = useState<GameInPlay>();
  const [failure, setFailure] = useState<Failure>();
  const [isBusy, setBusy] = useState(false);
  const move = async (move: Move) => {
    if (isBusy) return;
    setBusy(true);
    try {
      setGame(await call("play", { file, version: game?.version, move }));
      setFailure(undefined);
    } catch (thrown) {
      setFailure(Failure.of(thrown));
      // Another tab may have moved.
      if (game) await call("play", { file, move: "look" }).then(setGame, () => {});
    }
    setBusy(false);
  };
  useEffect(() => void move("look"), [file]);
  return { game, failure, isBusy, move };
}

/** A move removes the control that had the focus, and the keyboard should go on from there. */
function takeFocus(element: HTMLElement | null): void {
  element?.focus({ preventScroll: true });
}

export function Game({ file }: { file: string }): JSX.Element {
  const { game, failure, isBusy, move } = useGame(file);
  const judge = useAnswer("judge", game ? { file } : null);
  const [hasTutor, setTutor] = useStored(localStorage, "tutor", true);
  const latest = game?.log.findLastIndex((entry) => entry.is_by_person) ?? -1;
  const takeBack = latest > 0 ? () => move({ back_to: latest - 1 }) : undefined;
  useKeys({ u: takeBack, "mod+z": takeBack });
  if (!game) return failure ? <Failed failure={failure} /> : <Busy doing="Setting up" />;

  const { waiting, scene } = game;
  const seats = game.seats.map((_, seat) => `${seat + 1}`);
  const kept =
    waiting.kind === "choice" ? waiting.choices.find((own) => own.kept)?.kept : undefined;
  const rivals = game.seats.flatMap((policy, seat) =>
    policy ? `player ${seat + 1} is ${policy}` : [],
  );
  return (
    <>
      <div class="heading compact">
        <div class="grow">
          <h1>{game.title}</h1>
          <p class="quiet">
            {[game.difficulty, ...rivals, `saved as ${file}`].filter(Boolean).join(" · ")}{" "}
            {game.stand_in.length > 0 && <StandInMark />}
          </p>
        </div>
        <div class="row">
          {!game.enters_dice && (
            <Tick value={hasTutor} onChange={setTutor}>
              Tutor
            </Tick>
          )}
          <button type="button" disabled={!takeBack} aria-keyshortcuts="u" onClick={takeBack}>
            Undo
          </button>
          <a class="button" href={linkTo({ screen: "review", open: file })}>
            Review
          </a>
        </div>
      </div>
      <div class="with-side side-last game" aria-busy={isBusy}>
        <History game={game} onBackTo={(entries) => move({ back_to: entries })} />
        <Tabletop scene={scene} cards={game.cards} seats={seats} diceInUse={kept?.name}>
          <Failed failure={failure} />
          <section
            class="panel asked"
            aria-label="Your move"
            key={game.version}
            ref={takeFocus}
            tabIndex={-1}
          >
            {waiting.kind === "choice" && (
              <Decision
                game={game}
                waiting={waiting}
                judge={judge}
                hasTutor={hasTutor && !game.enters_dice}
                onChoose={(place) => move({ enter: `choose ${place + 1}` })}
              />
            )}
            {waiting.kind === "luck" && (
              <LuckEntry waiting={waiting} onEnter={(enter) => move({ enter })} />
            )}
            {waiting.kind === "over" && (
              <>
                <h2>{ending(waiting.level, waiting.winners, seats)}</h2>
                <div class="row">
                  <a class="button primary" href={linkTo({ screen: "review", open: file })}>
                    Review this game
                  </a>
                  <a class="button" href={linkTo({})}>
                    New game
                  </a>
                </div>
              </>
            )}
          </section>
        </Tabletop>
      </div>
    </>
  );
}
