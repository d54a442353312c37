// The rules beside their odds.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call, type Failure } from "../api/call";
import type { Change, Draft } from "../api/types";
import { isGameFile } from "../state/folder";
import { useAnswer } from "../state/jobs";
import { go } from "../state/route";
import type { Rules } from "../state/rules";
import { CodeEditor } from "../widgets/CodeEditor";
import { Tabs } from "../widgets/controls";
import { FileStatus, FileTools, LeftBehind } from "../widgets/FileTools";
import { Failed, Warnings } from "../widgets/notices";
import { Balance } from "./Balance";
import { Brief } from "./Brief";
import { useBalancing } from "./balancing";
import { Cards } from "./Cards";
import { CARDS_KEY, FormContext, fieldAt } from "./form/fields";
import { Sections } from "./form/Sections";
import { Odds, OddsStrip } from "./Odds";
import { exportSheet, importSheet } from "./sheet";

type View = "Cards" | "Rules" | "Text";
/** The parts of a game file that also appear as fields. */
const NAMED_VALUES = ["values", "difficulties"];

export function Design({ rules, draft }: { rules: Rules; draft: Draft }): JSX.Element {
  const { subject, edited, file } = rules;
  const isText = isGameFile(subject.game);
  const cards = isText ? undefined : fieldAt(draft.form, CARDS_KEY);
  const views: View[] = isText
    ? []
    : [...(draft.has_cards ? ["Cards" as const] : []), "Rules", "Text"];
  const [chosen, setView] = useState(views[0]);
  const view = chosen && draft.form ? chosen : "Text";
  const [isBriefing, setBriefing] = useState(false);
  const [failure, setFailure] = useState<Failure>();

  const balancing = useBalancing(rules, cards);
  const isValid = draft.mistakes.length === 0;
  const watched = { rules: { ...subject, text: draft.text }, saved: edited.saved.text };
  const rates = useAnswer("rates", isValid && !balancing.job.isBusy ? watched : null);
  const change = (change: Change) =>
    rules.revise(
      (own) => call("edit", { rules: own, change }),
      change.text === undefined ? "" : change.path.join("."),
    );

  const sheetActions = [
    { label: "Import a sheet…", act: () => importSheet(rules).then(setFailure) },
    { label: "Export the sheet", act: () => exportSheet(subject).then(setFailure) },
  ];
  const fields = draft.form?.children.filter((field) =>
    isText ? NAMED_VALUES.includes(field.key) : field !== cards,
  );
  return (
    <FormContext value={change}>
      <div class="heading">
        <div class="grow">
          <h1>{draft.title || subject.game}</h1>
          <FileStatus edited={edited} name={file ?? "Built-in rules"} />
        </div>
        <FileTools
          edited={edited}
          file={file}
          game={subject.game}
          suggestedName={file ?? `${subject.game}.toml`}
          more={[
            ...(draft.has_cards ? sheetActions : []),
            { label: "Write the brief…", act: () => setBriefing(true) },
          ]}
          onSavedAs={(name) => go(isText ? { game: name } : { file: name })}
        />
      </div>
      <div class="with-side">
        <aside class="stack">
          <Odds
            rates={rates}
            rules={rules}
            draft={draft}
            onShowText={view === "Text" ? undefined : () => setView("Text")}
          />
          {isValid && <Balance balancing={balancing} draft={draft} rules={rules} />}
        </aside>
        <div class="stack">
          <LeftBehind edited={edited} />
          <Failed failure={failure ?? rules.failure} />
          {views.length > 0 && <Tabs label="View" names={views} value={view} onChange={setView} />}
          {view === "Cards" && cards && (
            <Cards draft={draft} cards={cards} effects={rates.value?.parts} balancing={balancing} />
          )}
          {view !== "Cards" && rates.value?.drawings && (
            // The library draws these, and escapes every name in them.
            <div class="drawings" dangerouslySetInnerHTML={{ __html: rates.value.drawings }} />
          )}
          {(view === "Rules" || isText) && fields && <Sections fields={fields} />}
          {view === "Text" && (
            <CodeEditor
              label="The rules as text"
              text={edited.text}
              mistakes={draft.mistakes}
              onInput={(text) => edited.edit(text, "text")}
            />
          )}
          <Warnings texts={draft.warnings} />
        </div>
      </div>
      <OddsStrip rates={rates} isValid={isValid} />
      {isBriefing && <Brief rules={rules} onClose={() => setBriefing(false)} />}
    </FormContext>
  );
}
