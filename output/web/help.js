// The rules, and the theme. The template has all the words, each marked with the features that it is about.

const SEEN_KEY = "pipsmith rules seen";
const THEME_KEY = "pipsmith theme";
/** The rules open by themselves when a player first meets one of these. */
const FEATURES_TAUGHT = ["pipes", "pips", "wrap", "walls"];

function helpDialog() {
  return /** @type {HTMLDialogElement} */ (part("help"));
}

/** Whether there is a touch screen, a mouse, or both. */
function deviceFeatures() {
  const hasTouch = matchMedia("(any-pointer: coarse)").matches;
  const hasMouse = !hasTouch || matchMedia("(any-pointer: fine)").matches;
  return [...(hasTouch ? ["touch"] : []), ...(hasMouse ? ["mouse"] : [])];
}

/** Opens the rules, with only what applies here. @param {string[]} features */
function showHelp(features) {
  const present = [...features, ...deviceFeatures()];
  for (const element of helpDialog().querySelectorAll("[data-for]")) {
    const needs = element.getAttribute("data-for")?.split(" ") ?? [];
    element.toggleAttribute("hidden", !needs.every((feature) => present.includes(feature)));
  }
  helpDialog().showModal();
  part("lesson").scrollTop = 0;
}

/** @param {string[]} features */
function showHelpIfNew(features) {
  /** @type {string[]} */
  const seen = recall(SEEN_KEY) ?? [];
  const unseen = features.filter((feature) => FEATURES_TAUGHT.includes(feature) && !seen.includes(feature));
  if (unseen.length === 0) return;
  remember(SEEN_KEY, [...seen, ...unseen]);
  showHelp(features);
}

/** Follows the system, until the player chooses. */
function startTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => recall(THEME_KEY) ?? system.matches;
  const apply = () => {
    document.documentElement.classList.toggle("dark", isDark());
    part("theme").textContent = isDark() ? "Light theme" : "Dark theme";
  };
  system.addEventListener("change", apply);
  part("theme").addEventListener("click", () => {
    remember(THEME_KEY, !isDark());
    apply();
  });
  apply();
}
