import type { JSX } from "preact";
import type { ListedFile } from "../api/types";
import { newestFirst } from "../state/folder";
import { linkTo } from "../state/route";
import { date } from "./words";

export function SavedGames({ files }: { files: ListedFile[] }): JSX.Element {
  return (
    <ul class="listing">
      {newestFirst(files).map(({ file, modified }) => (
        <li key={file}>
          <a href={linkTo({ open: file })}>
            <b>{file}</b>
            <small>{date(modified)}</small>
          </a>
        </li>
      ))}
    </ul>
  );
}
