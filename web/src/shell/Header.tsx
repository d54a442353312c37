import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useFolder } from "../state/folder";
import { go, linkTo, type Route, SCREENS } from "../state/route";
import { useStored } from "../state/stored";
import { Menu } from "../widgets/Menu";
import { capitalised } from "../widgets/words";
import { NewGameFile } from "./NewGameFile";

const THEMES = { "System colours": "", "Light colours": "light", "Dark colours": "dark" };

export function Header({ route }: { route: Route }): JSX.Element {
  const [theme, setTheme] = useStored(localStorage, "theme", "");
  const [isMaking, setMaking] = useState(false);
  useLayoutEffect(() => void document.documentElement.style.setProperty("color-scheme", theme));
  const items = [
    { label: "New dice game…", act: () => setMaking(true) },
    ...Object.entries(THEMES).map(([label, scheme]) => ({ label, act: () => setTheme(scheme) })),
  ];
  return (
    <header class="top">
      <span class="brand">
        <img src="/icon.svg" alt="" width="26" height="26" />
        <span>oddsmith</span>
      </span>
      <RulesPicker route={route} onNew={() => setMaking(true)} />
      <nav aria-label="Screens">
        {SCREENS.map((screen) => (
          <a
            key={screen}
            href={linkTo({ screen })}
            aria-current={screen === route.screen ? "page" : undefined}
          >
            {capitalised(screen)}
          </a>
        ))}
      </nav>
      <Menu label="Studio menu" items={items} />
      {isMaking && <NewGameFile onClose={() => setMaking(false)} />}
    </header>
  );
}

function RulesPicker({ route, onNew }: { route: Route; onNew: () => void }): JSX.Element {
  const { games, files } = useFolder();
  const own = files.filter(({ kind }) => kind === "rules" || kind === "game");
  const subjects = new Map<string, Partial<Route>>([
    ...games.map(({ name }) => [name, { game: name, file: undefined }] as const),
    ...own.map(
      ({ file, game, kind }) =>
        [file, kind === "game" ? { game: file, file: undefined } : { game, file }] as const,
    ),
  ]);
  const chosen = route.file ?? route.game;
  const choose = (select: HTMLSelectElement) => {
    const subject = subjects.get(select.value);
    if (subject) return go(subject);
    select.value = chosen;
    onNew();
  };
  return (
    <select aria-label="Game" value={chosen} onChange={(event) => choose(event.currentTarget)}>
      <optgroup label="Built in">
        {games.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </optgroup>
      <optgroup label="In this folder">
        {own.map(({ file }) => (
          <option key={file} value={file}>
            {file}
          </option>
        ))}
        {!subjects.has(chosen) && <option value={chosen}>{chosen}</option>}
        <option value="">New dice game…</option>
      </optgroup>
    </select>
  );
}
