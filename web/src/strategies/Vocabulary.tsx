import type { JSX } from "preact";
import type { Description } from "../api/types";

/** The words that a policy of this game may use. */
export function Vocabulary({ description }: { description: Description }): JSX.Element {
  const decisions = description.decisions.map(({ name, about, amounts, choose }) => {
    const answers = [...amounts, ...choose].join(", ");
    return { name, about: answers ? `${about}: ${answers}` : about };
  });
  return (
    <section class="panel" aria-label="What a policy can use">
      <h2>What a policy can use</h2>
      <Glossary title="Decisions" words={decisions} />
      <Glossary title="Variables" words={description.variables} />
    </section>
  );
}

function Glossary(props: { title: string; words: { name: string; about: string }[] }): JSX.Element {
  return (
    <details>
      <summary>
        {props.title} ({props.words.length})
      </summary>
      <dl class="glossary">
        {props.words.map(({ name, about }, place) => (
          <div key={place}>
            <dt>
              <code>{name}</code>
            </dt>
            <dd>{about}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
