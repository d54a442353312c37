// The cards, each edited where it lies.

import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import type { CardEffect, Draft, FormField } from "../api/types";
import { SpaceLegend } from "../table/Tracks";
import { Tick } from "../widgets/controls";
import { StandInMark } from "../widgets/notices";
import { margin, points } from "../widgets/words";
import { ProposedEdits } from "./Balance";
import type { Balancing } from "./balancing";
import { Actions, Contents } from "./form/Branch";
import { FormContext, fieldAt, hasStandIn, textAt } from "./form/fields";
import { Leaf, Mistakes } from "./form/Leaf";

interface Props {
  draft: Draft;
  cards: FormField;
  effects?: CardEffect[];
  balancing: Balancing;
}

export function Cards({ draft, cards, effects, balancing }: Props): JSX.Element {
  const change = useContext(FormContext);
  return (
    <>
      <Mistakes mistakes={cards.mistakes} />
      <div class="cards form">
        {cards.children.map((card, place) => (
          <Card
            key={place}
            card={card}
            effect={effects?.find(({ id }) => id === textAt(card, "id"))}
            balancing={balancing}
          />
        ))}
        {draft.form?.actions.map((action) => (
          <button
            type="button"
            key={action.label}
            class="add"
            onClick={() => change(action.change)}
          >
            + {action.label}
          </button>
        ))}
      </div>
      <SpaceLegend />
    </>
  );
}

function Card(props: { card: FormField; effect?: CardEffect; balancing: Balancing }): JSX.Element {
  const { card, effect, balancing } = props;
  const [id, name] = [textAt(card, "id"), fieldAt(card, "name")];
  const [label, idField] = [textAt(card, "name") || id, fieldAt(card, "id")];
  const edits = balancing.editsOf(id);
  return (
    <article class={edits.length > 0 ? "card proposed" : "card"} aria-label={label}>
      <header>
        <h2 class="grow">{name ? <Leaf field={name} label={`Name of card ${id}`} /> : id}</h2>
        {hasStandIn(card) && <StandInMark />}
        <Actions field={card} label={label} />
      </header>
      <ProposedEdits edits={edits} balancing={balancing} without={`${label}, `} />
      <Contents field={card} label={label} except={["id", "name"]} />
      <footer>
        {idField && (
          <span class="value">
            <span class="key">id</span>
            <Leaf field={idField} label={`${label} id`} />
          </span>
        )}
        <Tick
          value={balancing.locked.includes(id)}
          onChange={(isLocked) => balancing.lock(id, isLocked)}
        >
          Locked
        </Tick>
        {effect && effect.effect !== null && (
          <p>
            When dealt{effect.difficulty && ` on ${effect.difficulty}`}, the win rate moves by{" "}
            <span class="unbroken">
              <b>{points(effect.effect)}</b> {margin(effect.effect_low, effect.effect_high)}
            </span>
          </p>
        )}
      </footer>
    </article>
  );
}
