import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { pageAddress } from "../api/call";
import { useJob } from "../state/jobs";
import type { Rules } from "../state/rules";
import { Command } from "../widgets/Command";
import { TextBox } from "../widgets/controls";
import { Dialog } from "../widgets/Dialog";
import { Busy, Failed, Warnings } from "../widgets/notices";

/** One page about the rules, to print or to hand round. */
export function Brief({ rules, onClose }: { rules: Rules; onClose: () => void }): JSX.Element {
  const job = useJob("brief");
  const [title, setTitle] = useState("");
  const [notes, setNotes] = useState("");
  const isUnsaved = rules.edited.isChanged;
  const written = job.isBusy ? undefined : job.value;
  return (
    <Dialog
      title="Write the brief"
      action="Write it"
      isBusy={job.isBusy || isUnsaved}
      onSubmit={() => job.run({ rules: rules.subject, title, notes })}
      onClose={onClose}
    >
      <p>One page with the rules' win rates, to print or to send to playtesters.</p>
      <Warnings
        texts={isUnsaved ? ["save the rules first, so that the brief can name their file"] : []}
      />
      <TextBox label="Title" value={title} placeholder="The game's name" onChange={setTitle} />
      <label class="control">
        Notes
        <textarea rows={4} value={notes} onInput={(event) => setNotes(event.currentTarget.value)} />
      </label>
      {job.isBusy && <Busy doing="Playing" job={job} />}
      <Failed failure={job.failure} />
      {written && (
        <p class="notice good">
          <a href={pageAddress(written.page)} target="_blank" rel="noreferrer">
            Open the brief
          </a>
          <small>{written.page}</small>
        </p>
      )}
      <Command line={written?.command} />
    </Dialog>
  );
}
