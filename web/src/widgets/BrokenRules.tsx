import type { JSX } from "preact";
import { linkTo } from "../state/route";
import { Empty } from "./notices";

export function BrokenRules(): JSX.Element {
  return (
    <Empty title="The rules have a mistake">
      <p>
        No game can be played until it is <a href={linkTo({ screen: "design" })}>mended</a>.
      </p>
    </Empty>
  );
}
