import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useFolder } from "../state/folder";
import { useJob } from "../state/jobs";
import { go } from "../state/route";
import { Select, TextBox } from "../widgets/controls";
import { Dialog } from "../widgets/Dialog";
import { withEnding } from "../widgets/FileTools";
import { Failed, Warnings } from "../widgets/notices";

/** Writes one of the example games to the folder, as a starting point. */
export function NewGameFile({ onClose }: { onClose: () => void }): JSX.Element {
  const [{ examples, refresh }, saving] = [useFolder(), useJob("save")];
  const [example, setExample] = useState(examples[0]?.name ?? "");
  const [name, setName] = useState<string>();
  const create = async () => {
    const file = withEnding(name ?? example);
    const text = examples.find((own) => own.name === example)?.text ?? "";
    if ((await saving.run({ file, text }))?.conflict !== false) return;
    await refresh();
    go({ screen: "design", game: file, file: undefined });
    onClose();
  };
  return (
    <Dialog title="New dice game" action="Create" onSubmit={create} onClose={onClose}>
      <p>A dice game is one text file. Start from the example that is most like yours.</p>
      <Select
        label="Example"
        options={examples.map((own) => own.name)}
        value={example}
        onChange={setExample}
      />
      <TextBox label="File name" value={name ?? withEnding(example)} onChange={setName} />
      <Warnings texts={saving.value?.conflict ? ["there is a file of that name already"] : []} />
      <Failed failure={saving.failure} />
    </Dialog>
  );
}
