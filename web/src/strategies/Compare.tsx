import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Comparison, Draft } from "../api/types";
import { useJob } from "../state/jobs";
import { linkTo } from "../state/route";
import { type Rules, usualDifficulty } from "../state/rules";
import { Command } from "../widgets/Command";
import { DifficultySelect, GamesSelect, StartButton, Tick, toggled } from "../widgets/controls";
import { Busy, Failed, StandInNote, Warnings } from "../widgets/notices";
import { RateBar } from "../widgets/RateBar";
import { margin, percent } from "../widgets/words";

/** What an unsaved policy is called beside the one that it was edited from. */
const EDITED = "edited";

interface Props {
  rules: Rules;
  draft: Draft;
  others: string[];
  /** The policy that is open, with its text if that is unsaved. */
  own: { name: string; text?: string };
  /** It makes only some decisions, and is laid over the default policy. */
  isPart: boolean;
  isReady: boolean;
}

export function Compare({ rules, draft, others, own, isPart, isReady }: Props): JSX.Element {
  const job = useJob("compare");
  const [usual = "", second = ""] = draft.policies;
  const [ticked, setTicked] = useState(own.name === usual ? [usual, second] : [usual]);
  const [difficulty, setDifficulty] = useState(usualDifficulty(draft));
  const [games, setGames] = useState(10_000);
  const name = own.text === undefined ? own.name : EDITED;
  const offered = others.filter((other) => other !== name);
  const rivals = offered.filter((other) => ticked.includes(other));
  const submit = (event: Event) => {
    event.preventDefault();
    const policies = [isPart ? `${usual}+${name}` : name, ...rivals];
    const unsaved: Record<string, string> = own.text === undefined ? {} : { [EDITED]: own.text };
    job.run({ rules: rules.subject, policies, unsaved, difficulty, games });
  };
  return (
    <section class="panel" aria-label="Compare">
      <h2>Compare</h2>
      <form class="stack tight" onSubmit={submit}>
        <fieldset class="ticks">
          <legend>Against</legend>
          {offered.map((other) => (
            <Tick
              key={other}
              value={ticked.includes(other)}
              onChange={(isIn) => setTicked(toggled(ticked, other, isIn))}
            >
              {other}
            </Tick>
          ))}
        </fieldset>
        <div class="row bottom">
          <DifficultySelect
            names={draft.difficulties}
            value={difficulty}
            onChange={setDifficulty}
          />
          <GamesSelect value={games} onChange={setGames} />
          <StartButton job={job} isReady={isReady && rivals.length > 0}>
            Compare
          </StartButton>
        </div>
      </form>
      {job.isBusy && <Busy doing="Playing" job={job} />}
      <Failed failure={job.failure} />
      {job.value && !job.isBusy && <Ranking comparison={job.value} standIn={draft.stand_in} />}
    </section>
  );
}

function Ranking(props: { comparison: Comparison; standIn: string[] }): JSX.Element {
  const { finding, ranking, warnings, folder, command } = props.comparison;
  return (
    <>
      <p class="finding">{finding}</p>
      <table class="ranking" aria-label="Ranking">
        <tbody>
          {ranking.map(({ rank, policy, win_rate, win_low, win_high }) => (
            <tr key={policy}>
              <td class="quiet">{rank}</td>
              <th scope="row">
                {policy}
                <RateBar low={win_low} high={win_high} />
              </th>
              <td class="figure">
                <b>{percent(win_rate ?? 0)}</b> <small>{margin(win_low, win_high)}</small>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Warnings texts={warnings} />
      <StandInNote parts={props.standIn} />
      {folder && <a href={linkTo({ screen: "results", open: folder })}>Open the full report</a>}
      <Command line={command} needsSaving={!folder} />
    </>
  );
}
