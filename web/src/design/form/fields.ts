// Finding things in the tree of fields, and changing them.

import { createContext } from "preact";
import type { Failure } from "../../api/call";
import type { Change, FormField } from "../../api/types";
import { distinct } from "../../widgets/words";

export const CARDS_KEY = "zones";

/** Makes a change, or gives why it cannot be made. */
export const FormContext = createContext<(change: Change) => Promise<Failure | undefined>>(
  async () => undefined,
);

export interface FieldProps {
  field: FormField;
  /** Its whole name, for somebody who cannot see where it stands. */
  label: string;
}

export function fieldAt(table: FormField | null, key: string): FormField | undefined {
  return table?.children.find((child) => child.key === key);
}

export function textAt(table: FormField, key: string): string {
  return `${fieldAt(table, key)?.value ?? ""}`;
}

export function isLeaf(field: FormField): boolean {
  return field.value !== null;
}

/** It fits beside others on a line. */
export function isSmall(field: FormField): boolean {
  const isLong = field.kind !== "number" && `${field.value}`.length > 18 && !field.words.length;
  return isLeaf(field) && field.kind !== "spaces" && !isLong;
}

export function hasStandIn(field: FormField): boolean {
  return field.is_stand_in || field.children.some(hasStandIn);
}

/** The keys of the values that at least half of the rows have, which can be a table's columns. */
export function sharedKeys(rows: FormField[]): string[] {
  const keys = rows.flatMap((row) => row.children.filter(fitsColumn).map(({ key }) => key));
  const isCommon = (key: string) => 2 * keys.filter((own) => own === key).length >= rows.length;
  const shared = distinct(keys).filter(isCommon);
  const isInAll = (key: string) => rows.every((row) => fieldAt(row, key));
  return shared.length > 1 && shared.some(isInAll) ? shared : [];
}

export function fitsColumn(field: FormField): boolean {
  return field.kind === "number" || field.kind === "text";
}
