// A search for edits that meet targets, and what the designer makes of them.

import { useEffect, useState } from "preact/hooks";
import { call, type Failure } from "../api/call";
import type { FormField, ProposedEdit } from "../api/types";
import { type Job, useJob } from "../state/jobs";
import type { Rules } from "../state/rules";
import { useStored } from "../state/stored";
import { toggled } from "../widgets/controls";
import { CARDS_KEY, textAt } from "./form/fields";

export interface Balancing {
  job: Job<"balance">;
  /** The ids of the cards that must stay as they are. */
  locked: string[];
  /** The keys of the proposed edits that are not wanted. */
  declined: string[];
  areAllLocked: boolean;
  lock: (id: string, isLocked: boolean) => void;
  decline: (key: string, isDeclined: boolean) => void;
  editsOf: (id: string) => ProposedEdit[];
  start: (targets: string[]) => void;
  accept: () => Promise<Failure | undefined>;
}

export function useBalancing(rules: Rules, cards?: FormField): Balancing {
  const job = useJob("balance");
  const storeKey = `locked/${rules.file ?? rules.subject.game}`;
  const [locked, setLocked] = useStored<string[]>(sessionStorage, storeKey, []);
  const [declined, setDeclined] = useState<string[]>([]);
  // A proposal holds only for the rules that it was made for.
  useEffect(job.clear, [rules.edited.text]);

  const ids = cards?.children.map((card) => textAt(card, "id")) ?? [];
  const free = ids.filter((id) => !locked.includes(id));
  const edits = job.isBusy ? [] : (job.value?.edits ?? []);
  return {
    job,
    locked,
    declined,
    areAllLocked: ids.length > 0 && free.length === 0,
    lock: (id, isLocked) => setLocked(toggled(locked, id, isLocked)),
    decline: (key, isDeclined) => setDeclined(toggled(declined, key, isDeclined)),
    editsOf: (id) => edits.filter(({ key }) => key.startsWith(`${CARDS_KEY}.${id}.`)),
    start: (targets) => {
      setDeclined([]);
      job.run({ rules: rules.subject, targets, only: free.length < ids.length ? free : [] });
    },
    accept: () => {
      const wanted = edits.filter(({ key }) => !declined.includes(key));
      const settings = wanted.map(({ key, after }) => `${key}=${after}`);
      return rules.revise((own) => call("edit", { rules: own, settings }));
    },
  };
}
