import { render } from "preact";
import { App } from "./shell/App";

// The cookie has the token now, and the address may be copied or shown.
history.replaceState(null, "", `/${location.hash}`);
render(<App />, document.getElementById("studio") ?? document.body);
