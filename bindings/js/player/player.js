// Defines `<pipsmith-player>`. Importing this on a server does nothing.
import { definePlayer } from "../../../output/web/player/element.js";
import { ENVIRONMENT } from "../built/environment.js";
import { engine } from "./engine.js";

if (typeof customElements !== "undefined") definePlayer({ ...ENVIRONMENT, engine });
