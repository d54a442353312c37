// The result folders, with their reports and their games.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { pageAddress } from "../api/call";
import type { Draft, ListedResult } from "../api/types";
import { filesOf, newestFirst, useFolder } from "../state/folder";
import { useAnswer, useJob } from "../state/jobs";
import { go, linkTo } from "../state/route";
import type { Rules } from "../state/rules";
import { Command } from "../widgets/Command";
import { GamesSelect, Select, StartButton, Tabs } from "../widgets/controls";
import { Busy, Empty, Failed, Warnings } from "../widgets/notices";
import { capitalised, date } from "../widgets/words";
import { Stepper } from "./Stepper";

interface Props {
  rules: Rules;
  draft: Draft;
  open?: string;
}

export function Results({ rules, draft, open }: Props): JSX.Element {
  const { results, is_cut_short } = useFolder();
  const opened = results.find(({ folder }) => folder === open);
  if (opened) return <Result key={open} result={opened} />;
  return (
    <>
      <div class="heading">
        <h1>Results</h1>
      </div>
      <div class="with-side">
        <aside>
          <NewRun rules={rules} draft={draft} />
        </aside>
        <div class="stack">
          <Warnings
            texts={is_cut_short ? ["the folder is so large that only a part is listed"] : []}
          />
          {results.length === 0 && (
            <Empty title="No results yet">
              <p>Simulate some games here, or run any command in this folder.</p>
            </Empty>
          )}
          <ul class="listing">
            {newestFirst(results).map(({ folder, command, game, finding, modified }) => (
              <li key={folder}>
                <a href={linkTo({ open: folder })}>
                  <b>
                    {capitalised(command)} {game}
                  </b>
                  <span>{finding}</span>
                  <small>
                    {folder} · {date(modified)}
                  </small>
                </a>
              </li>
            ))}
          </ul>
        </div>
      </div>
    </>
  );
}

function NewRun({ rules, draft }: Props): JSX.Element {
  const [folder, job] = [useFolder(), useJob("simulate")];
  const files = filesOf(folder, rules.subject.game, "policy").map(({ file }) => file);
  const [policy, setPolicy] = useState(draft.policies[0] ?? "");
  const [games, setGames] = useState(10_000);
  const submit = async (event: Event) => {
    event.preventDefault();
    const made = await job.run({ rules: rules.subject, policy, games });
    if (!made) return;
    await folder.refresh();
    go({ open: made.folder });
  };
  const isUnsaved = rules.edited.isChanged;
  return (
    <form class="panel" aria-label="Simulate" onSubmit={submit}>
      <h2>Simulate {draft.title}</h2>
      <div class="row bottom">
        <Select
          label="Policy"
          options={[...draft.policies, ...files]}
          value={policy}
          onChange={setPolicy}
        />
        <GamesSelect value={games} onChange={setGames} />
        <StartButton job={job} isReady={!isUnsaved}>
          Simulate
        </StartButton>
      </div>
      <Warnings
        texts={isUnsaved ? ["save the rules first, so that the result can name their file"] : []}
      />
      {job.isBusy && <Busy doing="Playing" job={job} />}
      <Failed failure={job.failure} />
    </form>
  );
}

function Result({ result }: { result: ListedResult }): JSX.Element {
  const { folder, command, game, finding } = result;
  const isRun = command !== "solve" && command !== "unreadable";
  const run = useAnswer("run", isRun ? { folder } : null);
  const [view, setView] = useState<"Report" | "Games">("Report");
  const report = pageAddress(folder ? `${folder}/report.html` : "report.html");
  return (
    <>
      <div class="heading">
        <div class="grow">
          <h1>
            {capitalised(command)} {game}
          </h1>
          <p class="quiet">
            <a href={linkTo({})}>All results</a> · {folder}
          </p>
        </div>
        {run.value && (
          <Tabs label="View" names={["Report", "Games"]} value={view} onChange={setView} />
        )}
      </div>
      <div class="stack">
        <Failed failure={run.failure} />
        {view === "Games" && run.value ? (
          <Stepper folder={folder} run={run.value} />
        ) : command === "unreadable" ? (
          <Warnings texts={[finding]} />
        ) : (
          <>
            <iframe class="report" title="The report" src={report} />
            <a href={report} target="_blank" rel="noreferrer">
              Open the report in a tab of its own
            </a>
            <Command line={run.value?.command} />
          </>
        )}
      </div>
    </>
  );
}
