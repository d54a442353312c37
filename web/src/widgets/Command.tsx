import type { JSX } from "preact";

/** The command line that does the same as an action. */
export function Command(props: { line?: string; needsSaving?: boolean }): JSX.Element | null {
  if (!props.line) return null;
  return (
    <details class="command">
      <summary>Command line</summary>
      <pre>{props.line}</pre>
      {props.needsSaving && <p class="quiet">It reads files, so save your edits first.</p>}
    </details>
  );
}
