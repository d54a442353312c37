import type { JSX } from "preact";
import type { Track } from "../api/scene";

const TERRAINS = ["plain", "dense", "open"];
const KINDS = [...TERRAINS, "special"];

export function Tracks({ tracks }: { tracks: Track[] }): JSX.Element | null {
  if (tracks.length === 0) return null;
  const kinds = KINDS.filter((kind) => tracks.some(({ spaces }) => spaces.includes(kind)));
  return (
    <div class="stack tight">
      {tracks.map((track) => (
        <Spaces key={track.name} track={track} />
      ))}
      {kinds.length > 1 && <SpaceLegend kinds={kinds} />}
    </div>
  );
}

function Spaces({ track: { name, spaces, markers } }: { track: Track }): JSX.Element {
  const places = markers.map(([place, who]) => `${who} on space ${place}`);
  return (
    <div>
      <h3>{name}</h3>
      <div
        class="track"
        role="img"
        aria-label={[`${name}: ${spaces.join(", ")}`, ...places].join(". ")}
      >
        {spaces.map((space, place) => (
          <span key={place} class={`space ${space}`} title={space}>
            {markers
              .filter(([own]) => own === place)
              .map(([, who]) => (
                <b key={who} class="marker">
                  {/^\d$/.test(who) ? who : ""}
                </b>
              ))}
          </span>
        ))}
      </div>
    </div>
  );
}

export function SpaceLegend({ kinds = TERRAINS }: { kinds?: string[] }): JSX.Element {
  return (
    <ul class="key-list" aria-label="Kinds of space">
      {kinds.map((terrain) => (
        <li key={terrain}>
          <span class={`space ${terrain}`} /> {terrain}
        </li>
      ))}
    </ul>
  );
}
