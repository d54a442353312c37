import type { ComponentChildren, JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";

const MARGIN = 8;

export interface MenuItem {
  label: string;
  act: () => void;
}

interface Props {
  label: string;
  items: MenuItem[];
  /** What the button shows, in place of three dots. */
  children?: ComponentChildren;
}

export function Menu({ label, items, children }: Props): JSX.Element | null {
  const [id, list] = [useId(), useRef<HTMLDivElement>(null)];
  const [button, setButton] = useState<DOMRect>();
  if (items.length === 0) return null;
  const opensUp = button !== undefined && button.top > innerHeight / 2;
  const place = button && {
    right: `min(${document.body.clientWidth - button.right}px, 100vw - 15rem)`,
    top: opensUp ? "auto" : `${button.bottom}px`,
    bottom: opensUp ? `${innerHeight - button.top}px` : "auto",
    maxHeight: `${(opensUp ? button.top : innerHeight - button.bottom) - MARGIN}px`,
  };
  const choose = (item: MenuItem) => {
    list.current?.hidePopover();
    item.act();
  };
  return (
    <>
      <button
        type="button"
        class={children ? undefined : "icon"}
        aria-label={label}
        popovertarget={id}
        onClick={(event) => setButton(event.currentTarget.getBoundingClientRect())}
      >
        {children ?? <span class="dots" />}
      </button>
      <div id={id} ref={list} class="menu" popover="auto" style={place}>
        {button &&
          items.map((item) => (
            <button type="button" key={item.label} onClick={() => choose(item)}>
              {item.label}
            </button>
          ))}
      </div>
    </>
  );
}
