import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Design } from "../design/Design";
import { Play } from "../play/Play";
import { Results } from "../results/Results";
import { Review } from "../review/Review";
import { FolderContext } from "../state/folder";
import { useJob } from "../state/jobs";
import { type Route, useRoute } from "../state/route";
import { useRules } from "../state/rules";
import { Strategies } from "../strategies/Strategies";
import { Busy, Failed } from "../widgets/notices";
import { capitalised } from "../widgets/words";
import { Header } from "./Header";

export function App(): JSX.Element {
  const [route, listing] = [useRoute(), useJob("list")];
  const { run, value, failure } = listing;
  useEffect(() => {
    const refresh = () => run({});
    document.title = `${capitalised(route.screen)} · oddsmith studio`;
    refresh();
    // Files change behind the studio's back while another window has the focus.
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, [run, route.screen]);

  if (!value)
    return <main>{failure ? <Failed failure={failure} /> : <Busy doing="Opening" />}</main>;
  return (
    <FolderContext value={{ ...value, refresh: () => run({}) }}>
      <Header route={route} />
      <main>
        <Screen key={`${route.game}/${route.file}`} route={route} />
      </main>
    </FolderContext>
  );
}

function Screen({ route: { screen, game, file, open } }: { route: Route }): JSX.Element {
  const rules = useRules(game, file);
  const { draft, failure } = rules;
  if (screen === "review") return <Review open={open} />;
  if (!draft) return failure ? <Failed failure={failure} /> : <Busy doing="Reading the rules" />;
  switch (screen) {
    case "design":
      return <Design rules={rules} draft={draft} />;
    case "strategies":
      return <Strategies rules={rules} draft={draft} open={open} />;
    case "results":
      return <Results rules={rules} draft={draft} open={open} />;
    default:
      return <Play key={screen} rules={rules} draft={draft} screen={screen} open={open} />;
  }
}
