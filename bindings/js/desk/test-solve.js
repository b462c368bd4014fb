// The dialog in which a setter plays the draft, in the same player as their readers will.
import "../dist/player.js";
import { JobRunner } from "./job-runner.js";
import { button, byId, dialog, toSentence } from "./dom.js";
import { currentDraft } from "./history.js";
import { currentAnalysis, onAnalysis } from "./verdict.js";

const runner = new JobRunner();
const playDialog = dialog("play-dialog");

button("play").onclick = () => {
  byId("player-frame").textContent = "Loading…";
  playDialog.showModal();
  runner.run("playerRecord", { draft: currentDraft(), level: currentAnalysis().grade?.level ?? null }).then(
    (record) =>
      byId("player-frame").replaceChildren(
        Object.assign(document.createElement("pipsmith-player"), { records: [record] }),
      ),
    (error) => (byId("player-frame").textContent = toSentence(error.message)),
  );
};
// Removing the player stops its clock.
playDialog.onclose = () => {
  runner.stop();
  byId("player-frame").replaceChildren();
};

const updateButton = () =>
  (button("play").disabled = !["unique", "multiple"].includes(currentAnalysis().verdict ?? ""));
onAnalysis(updateButton);
updateButton();
