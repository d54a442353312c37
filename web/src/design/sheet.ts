// The cards as a spreadsheet, in and out.

import { call, Failure } from "../api/call";
import type { Subject } from "../api/types";
import type { Rules } from "../state/rules";

function chooseFile(accept: string): Promise<File | undefined> {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve(input.files?.[0]);
    input.click();
  });
}

function inBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",")[1] ?? "");
    reader.onerror = () => reject(new Failure(`${file.name} cannot be read`));
    reader.readAsDataURL(file);
  });
}

export async function importSheet({ revise }: Rules): Promise<Failure | undefined> {
  const file = await chooseFile(".csv,.tsv,.txt,.xlsx,.xlsm,.ods");
  if (!file) return;
  return revise(async (rules) =>
    call("import", { rules, name: file.name, bytes: await inBase64(file) }),
  );
}

export async function exportSheet(subject: Subject): Promise<Failure | undefined> {
  try {
    const href = `data:text/csv;base64,${await call("export", subject)}`;
    Object.assign(document.createElement("a"), { href, download: "zones.csv" }).click();
  } catch (thrown) {
    return Failure.of(thrown);
  }
}
