// Undoing and saving, for rules and policies alike.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { EditedText } from "../state/document";
import { isGameFile, useFolder } from "../state/folder";
import { useJob } from "../state/jobs";
import { useKeys } from "../state/keys";
import { TextBox } from "./controls";
import { Dialog } from "./Dialog";
import { Menu, type MenuItem } from "./Menu";
import { Failed } from "./notices";

interface Props {
  edited: EditedText;
  /** None for something built in, which can only be saved under a new name. */
  file?: string;
  suggestedName: string;
  /** For rules. */
  game?: string;
  more?: MenuItem[];
  onSavedAs: (file: string) => void;
}

export function withEnding(name: string): string {
  return isGameFile(name.trim()) ? name.trim() : `${name.trim()}.toml`;
}

export function FileTools(props: Props): JSX.Element {
  const { edited, file, game, more = [] } = props;
  const [folder, saving] = [useFolder(), useJob("save")];
  const [name, setName] = useState<string>();
  const [conflict, setConflict] = useState<{ file: string; version: string }>();

  const write = async (target: string, version: string | null) => {
    const { text } = edited;
    const saved = await saving.run({ file: target, text, game, version });
    setConflict(saved?.conflict ? { file: target, version: saved.version } : undefined);
    if (!saved) return;
    setName(undefined);
    if (saved.conflict) return;
    await folder.refresh();
    if (target === file) return edited.markSaved({ text, version: saved.version });
    edited.edit(edited.saved.text);
    props.onSavedAs(target);
  };
  const saveAs = () => setName(props.suggestedName);
  const save = () => (file ? write(file, edited.saved.version) : saveAs());
  const [undo, redo] = [() => edited.undo(), () => edited.redo()];
  useKeys({ "mod+s": save, "mod+z": undo, "mod+shift+z": redo, "mod+y": redo });

  const discard = { label: "Discard the edits", act: () => edited.edit(edited.saved.text) };
  const items = [{ label: "Save as…", act: saveAs }, ...(edited.isChanged ? [discard] : [])];
  const closeFailure = saving.clear;
  return (
    <div class="row">
      <button type="button" disabled={edited.past.length === 0} onClick={undo}>
        Undo
      </button>
      <button type="button" disabled={edited.future.length === 0} onClick={redo}>
        Redo
      </button>
      <Menu label="More actions" items={[...items, ...more]}>
        More
      </Menu>
      <button type="button" class="primary" disabled={!!file && !edited.isChanged} onClick={save}>
        {file ? "Save" : "Save as…"}
      </button>
      {name !== undefined && (
        <Dialog
          title="Save as"
          action="Save"
          onSubmit={() => write(withEnding(name), null)}
          onClose={() => {
            setName(undefined);
            closeFailure();
          }}
        >
          <TextBox label="File name" value={name} onChange={setName} />
          <Failed failure={saving.failure} />
        </Dialog>
      )}
      {conflict && (
        <Dialog
          title="Replace the file?"
          action="Replace it"
          onSubmit={() => write(conflict.file, conflict.version)}
          onClose={() => setConflict(undefined)}
        >
          <p>
            <code>{conflict.file}</code>{" "}
            {conflict.file === file ? "has changed on disk since you opened it" : "already exists"}.
            Replacing it loses what it holds now. To keep both, save under another name.
          </p>
        </Dialog>
      )}
      {saving.failure && name === undefined && (
        <Dialog title="Not saved" action="Try again" onSubmit={save} onClose={closeFailure}>
          <Failed failure={saving.failure} />
        </Dialog>
      )}
    </div>
  );
}

/** Where the text comes from, and whether it is saved. */
export function FileStatus({ edited, name }: { edited: EditedText; name: string }): JSX.Element {
  return (
    <p class="quiet">
      {name} {edited.isChanged && <span class="badge">unsaved edits</span>}
      {!edited.isRemembered && " They are too large to survive a reload."}
    </p>
  );
}

export function LeftBehind({ edited }: { edited: EditedText }): JSX.Element | null {
  if (!edited.leftBehind) return null;
  return (
    <div class="notice row">
      <p class="grow">Another tab left edits to this that were never saved.</p>
      <button type="button" onClick={() => edited.settleLeftBehind(true)}>
        Bring them here
      </button>
      <button type="button" onClick={() => edited.settleLeftBehind(false)}>
        Dismiss
      </button>
    </div>
  );
}
