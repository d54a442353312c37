// Tables and lists of values.

import type { JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Change, FormField } from "../../api/types";
import { Menu } from "../../widgets/Menu";
import { capitalised, spoken } from "../../widgets/words";
import {
  type FieldProps,
  FormContext,
  fieldAt,
  fitsColumn,
  isLeaf,
  isSmall,
  sharedKeys,
} from "./fields";
import { Leaf, Mistakes, Typed } from "./Leaf";

function below({ field, label }: FieldProps, child: FormField): FieldProps {
  const name = field.kind === "list" ? Number(child.path.at(-1)) + 1 : spoken(child.key);
  return { field: child, label: `${label} ${name}`.trim() };
}

/** What can be added to a field, and what can be taken from it or done to it. */
export function Actions({ field, label }: FieldProps): JSX.Element {
  const change = useContext(FormContext);
  const [refusal, setRefusal] = useState<string>();
  const item = (label: string, wanted: Change) => ({
    label,
    act: () => change(wanted).then((failure) => setRefusal(failure?.message)),
  });
  const isAdding = (own: Change) => own.path.length > field.path.length;
  const small = field.kind === "table" ? field.children.filter(isSmall) : [];
  const items = [
    ...field.actions
      .filter((action) => !isAdding(action.change))
      .map((own) => item(own.label, own.change)),
    ...(field.removal ? [item("Delete", field.removal)] : []),
    ...small.flatMap(({ key, removal }) =>
      removal ? item(`− ${capitalised(spoken(key))}`, removal) : [],
    ),
    ...small.flatMap(({ actions }) => actions.map((own) => item(own.label, own.change))),
    ...field.actions
      .filter((action) => isAdding(action.change))
      .map((own) => item(`+ ${own.label}`, own.change)),
  ];
  return (
    <>
      <Menu label={`Change ${label}`} items={items} />
      {refusal && (
        <span class="mistake" role="alert">
          {capitalised(refusal)}
        </span>
      )}
    </>
  );
}

/** A field's value, without its name. `except` are keys that are shown elsewhere. */
export function Contents(props: FieldProps & { except?: string[] }): JSX.Element {
  const { field, except = [] } = props;
  if (isLeaf(field)) return <Leaf {...props} />;
  const children = field.children.filter((child) => !except.includes(child.key));
  const isRows = field.kind !== "table" || (children.length > 1 && sharedKeys(children).length > 0);
  return (
    <>
      {isRows ? (
        <Rows {...props} />
      ) : (
        <div class="values">
          {field.children.length === 0 && <span class="quiet">nothing</span>}
          {children.map((child) => (
            <Named key={child.key} {...below(props, child)} isBare={field.path.length === 0} />
          ))}
        </div>
      )}
      <Mistakes mistakes={field.mistakes} />
    </>
  );
}

function Named({ isBare, ...props }: FieldProps & { isBare: boolean }): JSX.Element {
  const { field } = props;
  if (isSmall(field)) {
    return (
      <span class="value" title={field.note || undefined}>
        {field.key !== "name" && <span class="key">{spoken(field.key)}</span>}
        <Leaf {...props} />
        {isBare && <Actions {...props} />}
      </span>
    );
  }
  if (field.kind === "spaces" && field.key === "spaces") return <Leaf {...props} />;
  const isOneLine = field.kind === "table" && field.children.every((own) => own.kind === "number");
  return (
    <div class={isOneLine ? "group one-line" : "group"}>
      <span class="key" title={field.note || undefined}>
        {spoken(field.key)}
      </span>
      <Actions {...props} />
      <div class="contents">
        <Contents {...props} />
      </div>
    </div>
  );
}

/** Rolls, the entries of a list, or tables that are alike. What they share is set in columns. */
function Rows(props: FieldProps): JSX.Element {
  const { kind, children } = props.field;
  const columns = kind === "list" ? [] : sharedKeys(children);
  const widths = columns.map((key) => (key === "name" ? "minmax(0, 1fr)" : "auto"));
  return (
    <div class={`rows ${kind}`} style={{ "--columns": widths.join(" ") || "minmax(0, 1fr)" }}>
      {columns.length > 0 && (
        <div class="titles" aria-hidden="true">
          <span>{kind === "rolls" && "roll"}</span>
          {columns.map((key) => (
            <span key={key}>{spoken(key)}</span>
          ))}
        </div>
      )}
      {children.map((child, place) => (
        <Row key={place} {...below(props, child)} kind={kind} columns={columns} />
      ))}
    </div>
  );
}

function Row(props: FieldProps & { kind: FormField["kind"]; columns: string[] }): JSX.Element {
  const { field, label, kind, columns } = props;
  const cells = columns.map((key) => [fieldAt(field, key)].find((own) => own && fitsColumn(own)));
  const shown = cells.flatMap((cell) => cell?.key ?? []);
  const hasMore = field.children.length > shown.length || field.mistakes.length > 0;
  return (
    <div class="entry">
      {kind !== "list" && (
        <span class="key">
          {kind === "rolls" ? (
            <Typed field={field} label={`${label} rolls`} value={field.key} as="rolls" />
          ) : (
            spoken(field.key)
          )}
        </span>
      )}
      {cells.map((cell, place) => (
        <span key={columns[place]} class="cell">
          {cell && <Leaf {...below(props, cell)} />}
        </span>
      ))}
      {cells.length === 0 && (
        <div class="cell">
          <Contents field={field} label={label} />
        </div>
      )}
      <span class="actions">
        <Actions field={field} label={label} />
      </span>
      {cells.length > 0 && hasMore && (
        <div class="more">
          <Contents field={field} label={label} except={shown} />
        </div>
      )}
    </div>
  );
}
