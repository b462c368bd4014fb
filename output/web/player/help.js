// The rules and the controls. They cover the player only, and not the page around it.
import { html } from "./dom.js";
import { pipesGame } from "./pipes/game.js";
import { PipsGame } from "./pips/game.js";
import { siteStore } from "./storage.js";

/** @import { View } from "./view.js" */

const SEEN_KEY = "pipsmith rules seen";
/** The help opens by itself until a player has closed it for each of these features. */
const FEATURES_THAT_OPEN_HELP = ["pipes", "pips", "wrap", "walls"];

/** Each paragraph, with the features of a board and a device that it needs. */
const HELP_PARAGRAPHS = {
  "help-pipes": ["pipes"],
  "help-wrap": ["wrap"],
  "help-walls": ["walls"],
  "help-pips": ["pips"],
  "help-clues": ["pips"],
  "help-pipes-touch": ["pipes", "touch"],
  "help-pipes-mouse": ["pipes", "mouse"],
  "help-marks": ["pipes"],
  "help-dominoes": ["pips"],
  "help-zoom-touch": ["zoom", "touch"],
  "help-zoom-mouse": ["zoom", "mouse"],
  "help-hints": ["hints"],
  "help-settled": ["hints", "pipes"],
  "keys-pipes": ["pipes", "mouse"],
  "keys-pips": ["pips", "mouse"],
  "keys-hints": ["hints", "mouse"],
  "keys-others": ["mouse"],
};

/** @type {PipesRecord} */
const PIPES_EXAMPLE = {
  ...{ kind: "pipes", id: "", level: null, grid: "square", width: 3, height: 2, wrap: false, source: [0, 1] },
  ...{ tiles: [8, 11, 3, 4, 9, 1], solution: [1, 13, 12, 1, 6, 2] },
};

/** @type {PipsRecord} */
const PIPS_EXAMPLE = JSON.parse(`{
  "kind": "pips", "dominoes": [[1, 2], [4, 2]], "solution": [[[0, 0], [0, 1]], [[1, 0], [1, 1]]],
  "regions": [{"indices": [[0, 0], [1, 0]], "type": "sum", "target": 5}, {"indices": [[0, 1], [1, 1]], "type": "equals"}]
}`);

/** Whether there is a touch screen, a mouse, or both. */
function deviceFeatures() {
  const hasTouch = matchMedia("(any-pointer: coarse)").matches;
  const hasMouse = !hasTouch || matchMedia("(any-pointer: fine)").matches;
  return [...(hasTouch ? ["touch"] : []), ...(hasMouse ? ["mouse"] : [])];
}

export class Help {
  /** The features that the open help explains. @type {string[]} */
  features = [];

  /** @param {View} view @param {Lattice} squares */
  constructor(view, squares) {
    this.view = view;
    this.squares = squares;
    this.element = html(view.root, "div", {
      id: "help",
      role: "dialog",
      "aria-label": view.words.get("rules"),
      hidden: "",
    });
    const card = html(this.element, "div", { class: "card" });
    this.lesson = html(card, "div", { id: "lesson", tabindex: 0, role: "document" });
    view.addButtons(html(card, "div", { class: "choices" }), "theme", "export", "play");
    view.buttons.play.classList.add("primary");
  }

  get isOpen() {
    return !this.element.hidden;
  }

  /** @param {string[]} features */
  static isNew(features) {
    const seen = siteStore.load(SEEN_KEY) ?? [];
    return features.some((feature) => FEATURES_THAT_OPEN_HELP.includes(feature) && !seen.includes(feature));
  }

  /** Shows the parts for these features and this device. It does not take the focus. @param {string[]} features */
  open(features) {
    const { words } = this.view;
    const present = [...features, ...deviceFeatures()];
    const [kind] = features;
    this.features = features;
    this.lesson.replaceChildren();
    html(this.lesson, "p", { class: "title" }, words.get(`help-title-${kind}`));
    const picture = html(this.lesson, "div", {
      class: "example",
      role: "img",
      "aria-label": words.get(`example-${kind}`),
    });
    html(picture, "div", { inert: "" }).append(this.drawExample(kind, false), "→", this.drawExample(kind, true));
    for (const [id, needs] of Object.entries(HELP_PARAGRAPHS))
      if (needs.every((feature) => present.includes(feature))) html(this.lesson, "p", {}, words.get(id));
    this.element.hidden = false;
    this.view.layout.inert = true;
    this.lesson.scrollTop = 0;
  }

  close() {
    const seen = this.features.filter((feature) => FEATURES_THAT_OPEN_HELP.includes(feature));
    siteStore.save(SEEN_KEY, [...new Set([...(siteStore.load(SEEN_KEY) ?? []), ...seen])]);
    this.element.hidden = true;
    this.view.layout.inert = false;
    this.lesson.replaceChildren();
  }

  /** A small board, drawn by the game itself. @private @param {string} kind @param {boolean} isSolved */
  drawExample(kind, isSolved) {
    /** @type {Host} */
    const host = { words: this.view.words, state: () => [], play() {}, say() {}, announce() {} };
    const record = kind === "pipes" ? PIPES_EXAMPLE : PIPS_EXAMPLE;
    /** @type {Game} */
    const game = record.kind === "pipes" ? pipesGame(record, this.squares, host) : new PipsGame(record, host);
    const { rules } = game;
    const moves = isSolved ? rules.movesOf(record.solution ?? []) : [];
    const state = moves.reduce((state, move) => rules.withMove(state, move), rules.start);
    game.show(kind === "pipes" ? rules.withoutPieces(state, [...state.keys()]) : state);
    return game.camera.content;
  }
}
