// The rules dialog, and the theme. The template holds all the text, each part tagged with the features it explains.

const SEEN_KEY = "pipsmith rules seen";
const THEME_KEY = "pipsmith theme";
/** The rules open automatically the first time that a player meets one of these features. */
const FEATURES_THAT_OPEN_HELP = ["pipes", "pips", "wrap", "walls"];

function helpDialog() {
  return /** @type {HTMLDialogElement} */ (byId("help"));
}

/** Whether there is a touch screen, a mouse, or both. */
function deviceFeatures() {
  const hasTouch = matchMedia("(any-pointer: coarse)").matches;
  const hasMouse = !hasTouch || matchMedia("(any-pointer: fine)").matches;
  return [...(hasTouch ? ["touch"] : []), ...(hasMouse ? ["mouse"] : [])];
}

/** Opens the rules, showing only the parts for these features and this device. @param {string[]} features */
function showHelp(features) {
  const present = [...features, ...deviceFeatures()];
  for (const element of helpDialog().querySelectorAll("[data-for]")) {
    const needs = element.getAttribute("data-for")?.split(" ") ?? [];
    element.toggleAttribute("hidden", !needs.every((feature) => present.includes(feature)));
  }
  helpDialog().showModal();
  byId("lesson").scrollTop = 0;
}

/** @param {string[]} features */
function showHelpIfNew(features) {
  /** @type {string[]} */
  const seen = loadValue(SEEN_KEY) ?? [];
  const unseen = features.filter((feature) => FEATURES_THAT_OPEN_HELP.includes(feature) && !seen.includes(feature));
  if (unseen.length === 0) return;
  storeValue(SEEN_KEY, [...seen, ...unseen]);
  showHelp(features);
}

/** Applies the system's light or dark theme, until the player chooses one. */
function startTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => loadValue(THEME_KEY) ?? system.matches;
  const apply = () => {
    document.documentElement.classList.toggle("dark", isDark());
    byId("theme").textContent = isDark() ? "Light theme" : "Dark theme";
  };
  system.addEventListener("change", apply);
  byId("theme").addEventListener("click", () => {
    storeValue(THEME_KEY, !isDark());
    apply();
  });
  apply();
}
