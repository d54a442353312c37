// Keyboard shortcuts.

import { useLayoutEffect } from "preact/hooks";

/** Keys are named as `z`, `ArrowLeft`, `mod+z` or `mod+shift+z`, where `mod` is Ctrl or Command. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const isCommand = event.ctrlKey || event.metaKey;
      const target = event.target instanceof Element ? event.target : document.body;
      const isTaken =
        target.closest("input:not([type=checkbox]), textarea, select") ||
        (event.key === "Enter" && target.closest("button:not(.die), a, summary"));
      if (event.altKey || (isTaken && !isCommand) || document.querySelector("dialog[open]")) return;
      const name = isCommand
        ? `mod+${event.shiftKey ? "shift+" : ""}${event.key.toLowerCase()}`
        : event.key;
      if (!actions[name]) return;
      event.preventDefault();
      actions[name]();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}
