import type { JSX } from "preact";
import type { FormField } from "../../api/types";
import { StandInMark } from "../../widgets/notices";
import { capitalised, spoken } from "../../widgets/words";
import { Actions, Contents } from "./Branch";
import { hasStandIn, isSmall } from "./fields";

/** A panel for each table of a rules file, after one for the values that stand alone. */
export function Sections({ fields }: { fields: FormField[] }): JSX.Element {
  const loose = fields.filter(isSmall);
  const general = loose.slice(0, 1).map(
    (field): FormField => ({
      ...field,
      key: "game",
      path: [],
      kind: "table",
      value: null,
      children: loose,
      note: "",
      actions: [],
      removal: null,
      mistakes: [],
    }),
  );
  return (
    <div class="sections form">
      {[...general, ...fields.filter((field) => !isSmall(field))].map((field) => (
        <section key={field.key} class="panel" aria-label={spoken(field.key)}>
          <header>
            <h2 class="grow">{capitalised(spoken(field.key))}</h2>
            {hasStandIn(field) && <StandInMark />}
            <Actions field={field} label={spoken(field.key)} />
          </header>
          {field.note && <p class="quiet">{field.note}</p>}
          <Contents field={field} label={spoken(field.key)} />
        </section>
      ))}
    </div>
  );
}
