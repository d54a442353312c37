// Setting targets, and judging the edits that would meet them.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Failure } from "../api/call";
import type { Draft, Proposal, ProposedEdit, Target } from "../api/types";
import type { Rules } from "../state/rules";
import { useStored } from "../state/stored";
import { Command } from "../widgets/Command";
import { StartButton, TextBox, Tick, toggled } from "../widgets/controls";
import { Busy, Failed, Warnings } from "../widgets/notices";
import { capitalised, count, percent, points } from "../widgets/words";
import type { Balancing } from "./balancing";
import { CARDS_KEY } from "./form/fields";

interface Props {
  balancing: Balancing;
  draft: Draft;
  rules: Rules;
}

interface Wanted {
  /** Percentages as they were typed, by difficulty. */
  rates: Record<string, string>;
  turns: string;
  even: string[];
}

function targetsOf({ rates, turns, even }: Wanted, names: string[]): string[] {
  const typed = (text = "") => text.trim().replace(/\s*%$/, "").replace(",", ".");
  return [
    ...names.flatMap((name) => (typed(rates[name]) ? `${name}=${typed(rates[name])}%` : [])),
    ...(typed(turns) ? [`turns=${typed(turns)}`] : []),
    ...even.map((what) => `${what}=even`),
  ];
}

export function Balance({ balancing, draft, rules }: Props): JSX.Element {
  const { job } = balancing;
  const key = `targets/${rules.file ?? rules.subject.game}`;
  const [wanted, setWanted] = useStored<Wanted>(sessionStorage, key, {
    rates: {},
    turns: "",
    even: [],
  });
  const isSolo = draft.seats.length === 1;
  const names = !isSolo ? [] : draft.difficulties.length > 0 ? draft.difficulties : ["win"];
  const evenings = [
    ...(draft.has_cards ? [[CARDS_KEY, "Make the cards equally hard"]] : []),
    ...(isSolo ? [] : [["seats", "Give every seat the same chance"]]),
  ] as [string, string][];
  const targets = targetsOf(wanted, names);
  const submit = (event: Event) => {
    event.preventDefault();
    balancing.start(targets);
  };
  return (
    <section class="panel" aria-label="Balance">
      <h2>Balance</h2>
      {job.value && !job.isBusy ? (
        <Proposed proposal={job.value} balancing={balancing} rules={rules} />
      ) : (
        <form class="stack tight" onSubmit={submit}>
          <p class="quiet">
            Set targets for <b>{draft.policies[0]}</b>, and see the smallest edits that meet them.
            {draft.has_cards && " Locked cards stay as they are."}
          </p>
          <div class="targets">
            {names.map((name) => (
              <TextBox
                key={name}
                label={`${name} %`}
                isNumber
                value={wanted.rates[name] ?? ""}
                onChange={(text) =>
                  setWanted({ ...wanted, rates: { ...wanted.rates, [name]: text } })
                }
              />
            ))}
            <TextBox
              label="turns"
              isNumber
              value={wanted.turns}
              onChange={(turns) => setWanted({ ...wanted, turns })}
            />
          </div>
          {evenings.map(([what, label]) => (
            <Tick
              key={what}
              value={wanted.even.includes(what)}
              onChange={(isOn) => setWanted({ ...wanted, even: toggled(wanted.even, what, isOn) })}
            >
              {label}
            </Tick>
          ))}
          <Warnings texts={balancing.areAllLocked ? ["every card is locked"] : []} />
          <Failed failure={job.failure} />
          <div class="row">
            <StartButton job={job} isReady={targets.length > 0 && !balancing.areAllLocked}>
              Find edits
            </StartButton>
          </div>
          {job.isBusy && <Busy doing="Searching" job={job} />}
        </form>
      )}
    </section>
  );
}

function Proposed(props: { proposal: Proposal; balancing: Balancing; rules: Rules }): JSX.Element {
  const { proposal, balancing } = props;
  const [failure, setFailure] = useState<Failure>();
  const left = proposal.edits.length - balancing.declined.length;
  const elsewhere = proposal.edits.filter(({ key }) => !key.startsWith(`${CARDS_KEY}.`));
  return (
    <div class="stack tight">
      <p>{proposal.finding}</p>
      <ul class="plain">
        {proposal.targets.map((target) => (
          <TargetLine key={target.target} target={target} />
        ))}
      </ul>
      {elsewhere.length < proposal.edits.length && (
        <p class="quiet">The edits are on the cards. Untick any that you do not want.</p>
      )}
      <ProposedEdits edits={elsewhere} balancing={balancing} without="" />
      <Warnings texts={proposal.warnings.map(({ warning }) => warning)} />
      <Failed failure={failure} />
      <div class="row">
        <button
          type="button"
          class="primary"
          disabled={left === 0}
          onClick={() => balancing.accept().then(setFailure)}
        >
          Accept {count(left, "edit")}
        </button>
        <button type="button" onClick={balancing.job.clear}>
          Reject
        </button>
      </div>
      <Command line={proposal.command} needsSaving={props.rules.edited.isChanged} />
    </div>
  );
}

function TargetLine({ target }: { target: Target }): JSX.Element {
  const write = { rate: percent, difference: points }[target.unit] ?? ((own) => own.toFixed(1));
  return (
    <li>
      <span class={target.met ? "badge grade-best" : "badge grade-mistake"}>
        {target.met ? "met" : "missed"}
      </span>{" "}
      {capitalised(target.target)}: {write(target.before ?? 0)} → <b>{write(target.after ?? 0)}</b>
    </li>
  );
}

/** `without` is a start of each edit's name that goes without saying. */
export function ProposedEdits(props: {
  edits: ProposedEdit[];
  balancing: Balancing;
  without: string;
}): JSX.Element | null {
  const { edits, balancing, without } = props;
  if (edits.length === 0) return null;
  return (
    <fieldset class="proposal">
      <legend>Proposed</legend>
      {edits.map(({ key, entry, before, after }) => (
        <Tick
          key={key}
          value={!balancing.declined.includes(key)}
          onChange={(isWanted) => balancing.decline(key, !isWanted)}
        >
          {capitalised(entry.startsWith(without) ? entry.slice(without.length) : entry)}:{" "}
          <span class="unbroken">
            <del>{before}</del> → <b>{after}</b>
          </span>
        </Tick>
      ))}
    </fieldset>
  );
}
