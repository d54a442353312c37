// The win rates of the rules as they stand.

import type { JSX } from "preact";
import type { Draft, LiveRates, Rate } from "../api/types";
import type { JobState } from "../state/jobs";
import type { Rules } from "../state/rules";
import { Command } from "../widgets/Command";
import { Busy, Failed, Message, StandInNote } from "../widgets/notices";
import { RateBar } from "../widgets/RateBar";
import { count, distinct, margin, percent, points } from "../widgets/words";

const RUNGS: Rate["rung"][] = ["casual", "default", "strongest"];
const NOTABLE_CUT_OFF_SHARE = 0.005;

function rowName({ difficulty, seat }: Rate): string {
  return [difficulty, /^\d+$/.test(seat) ? `seat ${seat}` : seat].filter(Boolean).join(", ");
}

interface Props {
  rates: JobState<LiveRates>;
  rules: Rules;
  draft: Draft;
  /** Unless the text is in view. */
  onShowText?: () => void;
}

export function Odds({ rates, rules, draft, onShowText }: Props): JSX.Element {
  const [mistake] = draft.mistakes;
  return (
    <section class="panel odds" aria-label="Win rates" aria-busy={rates.isBusy}>
      <header>
        <h2 class="grow">Win rates</h2>
        {rates.isBusy && <Busy doing="Playing" />}
      </header>
      {mistake && (
        <div class="notice bad">
          <p>
            The odds wait for {count(draft.mistakes.length, "mistake")} to be mended.
            <small>
              <Message text={mistake.cause} />
            </small>
          </p>
          {onShowText && (
            <button type="button" class="link" onClick={onShowText}>
              Show it in the text
            </button>
          )}
        </div>
      )}
      <Failed failure={rates.failure} />
      {rates.value && <RatesTable rates={rates.value.rates} isStale={rates.isStale} />}
      {rates.value && (
        <p class="quiet">
          ± is a 95% interval. {draft.seats.length > 1 && "Each player sits in every seat. "}
          {rules.edited.isChanged && "Arrows give the change from the saved rules, in points."}
        </p>
      )}
      <StandInNote parts={draft.stand_in} />
      <Command line={rates.value?.command} needsSaving={rules.edited.isChanged} />
    </section>
  );
}

function RatesTable({ rates, isStale }: { rates: Rate[]; isStale?: boolean }): JSX.Element {
  const players = RUNGS.flatMap((rung) => rates.find((rate) => rate.rung === rung) ?? []);
  return (
    <table class={isStale ? "rates stale" : "rates"}>
      <thead>
        <tr>
          <td />
          {players.map(({ rung, policy, games }) => (
            <th key={rung} scope="col" title={`${count(games, "game")} for each figure`}>
              {policy}
              <small>{rung === policy ? "makes slips" : rung}</small>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {distinct(rates.map(rowName)).map((name) => (
          <tr key={name}>
            <th scope="row">{name || "wins"}</th>
            {players.map(({ rung }) => (
              <RateCell
                key={rung}
                rate={rates.find((rate) => rate.rung === rung && rowName(rate) === name)}
              />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function RateCell({ rate }: { rate?: Rate }): JSX.Element {
  if (!rate || rate.win_rate === null) return <td class="quiet">waiting</td>;
  const cutOff = rate.cut_off_share ?? 0;
  return (
    <td>
      <b>{percent(rate.win_rate)}</b> <small>{margin(rate.win_low, rate.win_high)}</small>
      <RateBar low={rate.win_low} high={rate.win_high} />
      <ChangeMark rate={rate} />
      {cutOff > NOTABLE_CUT_OFF_SHARE && <small class="block">{percent(cutOff)} cut off</small>}
    </td>
  );
}

/** It has an arrow only if its interval leaves out zero. */
function ChangeMark({ rate }: { rate: Rate }): JSX.Element | null {
  const { change, change_low: low, change_high: high } = rate;
  if (change === null) return null;
  const way = (low ?? 0) > 0 ? "up" : (high ?? 0) < 0 ? "down" : "level";
  return (
    <span class={`change ${way}`}>
      {points(change)} <small>{margin(low, high)}</small>
    </span>
  );
}

/** On a narrow screen, the default player's rates stay in sight while the page scrolls. */
export function OddsStrip(props: { rates: JobState<LiveRates>; isValid: boolean }): JSX.Element {
  const rates = props.rates.value?.rates.filter((rate) => rate.rung === "default") ?? [];
  return (
    <div class="odds-strip" aria-hidden="true">
      {!props.isValid && <span>The odds wait for a mistake to be mended.</span>}
      {rates.map((rate) => (
        <span key={rowName(rate)}>
          <small>{rowName(rate) || "wins"}</small>
          <b>{percent(rate.win_rate ?? 0)}</b>
          <ChangeMark rate={rate} />
        </span>
      ))}
    </div>
  );
}
