// Writing a policy, and finding out whether it is better.

import type { JSX } from "preact";
import { call } from "../api/call";
import type { Description, Draft } from "../api/types";
import { useEditedText } from "../state/document";
import { filesOf, useFolder } from "../state/folder";
import { useAnswer, useSettled } from "../state/jobs";
import { go } from "../state/route";
import type { Rules } from "../state/rules";
import { BrokenRules } from "../widgets/BrokenRules";
import { CodeEditor } from "../widgets/CodeEditor";
import { Select } from "../widgets/controls";
import { FileStatus, FileTools, LeftBehind } from "../widgets/FileTools";
import { Busy, Failed } from "../widgets/notices";
import { capitalised, distinct } from "../widgets/words";
import { Compare } from "./Compare";
import { Vocabulary } from "./Vocabulary";

const TYPING_MILLISECONDS = 250;

interface Props {
  rules: Rules;
  draft: Draft;
  open?: string;
}

export function Strategies({ rules, draft, open }: Props): JSX.Element {
  const isValid = draft.mistakes.length === 0;
  const { value, failure } = useAnswer("describe", isValid ? rules.subject : null);
  if (!isValid) return <BrokenRules />;
  if (!value) return failure ? <Failed failure={failure} /> : <Busy doing="Reading the policies" />;
  const name = open ?? value.default_policy;
  return <PolicyEditor key={name} rules={rules} draft={draft} description={value} name={name} />;
}

function PolicyEditor(props: Props & { description: Description; name: string }): JSX.Element {
  const { rules, draft, description, name } = props;
  const builtIn = description.texts[name];
  const file = builtIn === undefined ? name : undefined;
  const files = filesOf(useFolder(), rules.subject.game, "policy").map((own) => own.file);
  const edited = useEditedText(`policy/${description.game}/${name}`, async () =>
    builtIn === undefined ? call("open", { file: name }) : { text: builtIn, version: null },
  );
  const text = useSettled(edited.isOpen ? edited.text : undefined, TYPING_MILLISECONDS);
  const check = useAnswer(
    "check_policy",
    text === undefined ? null : { rules: rules.subject, text },
  );
  const { trial, mistakes = [] } = check.value ?? {};
  return (
    <>
      <div class="heading">
        <div class="grow">
          <h1>{name}</h1>
          <FileStatus
            edited={edited}
            name={`${file ? "A policy" : "A built-in policy"} for ${draft.title}`}
          />
        </div>
        <FileTools
          edited={edited}
          file={file}
          suggestedName={file ?? `my-${name.replaceAll("/", "-")}.toml`}
          onSavedAs={(saved) => go({ open: saved })}
        />
      </div>
      <div class="with-side side-last">
        <aside class="stack">
          <Compare
            rules={rules}
            draft={draft}
            others={[...draft.policies, ...files]}
            own={{ name, text: edited.isChanged ? edited.text : undefined }}
            isPart={trial?.is_whole === false}
            isReady={!!trial}
          />
          <Vocabulary description={description} />
        </aside>
        <div class="stack">
          <LeftBehind edited={edited} />
          <div class="row bottom">
            <Select
              label="Policy"
              options={distinct([...Object.keys(description.texts), ...files, name])}
              value={name}
              onChange={(chosen) => go({ open: chosen })}
            />
            {trial && (
              <p class="quiet grow" role="status">
                <span class="badge grade-best">valid</span> {capitalised(trial.summary)}
              </p>
            )}
          </div>
          <Failed failure={edited.failure ?? check.failure} />
          {edited.isOpen && (
            <CodeEditor
              label="The policy as text"
              text={edited.text}
              mistakes={mistakes}
              onInput={(typed) => edited.edit(typed, "text")}
            />
          )}
        </div>
      </div>
    </>
  );
}
