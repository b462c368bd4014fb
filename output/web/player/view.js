// The player's elements, apart from the board and the help.
import { html, svg } from "./dom.js";

/** The outline of each button's icon, on a square of 24. @type {Record<string, string>} */
const ICONS = {
  undo: "M9,5l-5,5l5,5M4,10h10a5,5 0 0 1 0,10h-3",
  redo: "M15,5l5,5l-5,5M20,10h-10a5,5 0 0 0 0,10h3",
  reset: "M5,4v5h5M5.5,9a7.5,7.5 0 1 1 -0.6,5.5",
  rules: "M8.5,9a3.5,3.5 0 1 1 5.2,3c-1.2,0.7 -1.7,1.3 -1.7,2.5M12,18.5v0.1",
  previous: "M15,5l-7,7l7,7",
  next: "M9,5l7,7l-7,7",
  earlier: "M5,15l7,-7l7,7",
  later: "M5,9l7,7l7,-7",
  "zoom-out": "M5,12h14",
  "zoom-in": "M5,12h14M12,5v14",
  dismiss: "M6,6l12,12M18,6l-12,12",
};

export class View {
  /** Each button, by the name of its action. @type {Record<string, HTMLButtonElement>} */
  buttons = {};

  /** @param {ShadowRoot} root @param {Words} words */
  constructor(root, words) {
    this.words = words;
    this.root = html(root, "div", { class: "player", lang: words.locale });
    this.layout = html(this.root, "div", { class: "layout" });

    const top = html(this.layout, "div", { class: "top" });
    const heading = html(top, "div", { class: "heading" });
    html(heading, "slot", { name: "title" });
    this.caption = html(heading, "p", { id: "caption", dir: "auto" });
    const score = html(top, "div", { class: "score" });
    this.timer = html(score, "span", { id: "timer", role: "timer", "aria-label": words.get("time") });
    this.tally = html(score, "span", { id: "tally" });
    this.addButtons(top, "reset", "rules");

    this.toolbar = html(this.layout, "div", { class: "toolbar" });
    this.pack = html(this.toolbar, "div", { id: "pack", role: "group", "aria-label": words.get("puzzles") });
    this.addButtons(this.pack, "previous");
    this.chooser = html(this.pack, "select", { id: "chooser", "aria-label": words.get("puzzles") });
    this.addButtons(this.pack, "next");
    this.zoom = html(this.toolbar, "div", { id: "zoom" });
    this.addButtons(this.zoom, "zoom-out", "zoom-in");
    this.strip = html(this.toolbar, "div", { id: "strip" });

    this.stage = html(this.layout, "div", { id: "stage", class: "stage" });

    const talk = html(this.layout, "div", { class: "talk" });
    this.message = html(talk, "div", { id: "message", role: "status", tabindex: 0 });
    this.pager = html(talk, "div", { id: "pager" });
    this.addButtons(this.pager, "earlier", "later");

    this.controls = html(this.layout, "div", { id: "controls" });
    this.addButtons(this.controls, "undo", "redo", "tool0", "tool1", "check", "dismiss", "hint", "results", "continue");
    for (const id of ["hint", "continue"]) this.buttons[id].classList.add("primary");

    this.announcer = html(this.root, "div", { id: "announcer", class: "unseen", "aria-live": "polite" });
  }

  /** @param {Element} parent @param {string[]} ids */
  addButtons(parent, ...ids) {
    for (const id of ids) {
      const label = this.words.get(id);
      const attributes = id in ICONS ? { class: "icon", title: label, "aria-label": label } : undefined;
      this.buttons[id] = html(parent, "button", { id, type: "button", ...attributes }, attributes ? "" : label);
      if (attributes)
        svg(svg(this.buttons[id], "svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }), "path", { d: ICONS[id] });
    }
  }

  /** Tells a screen reader, even if the text is the same as last time. @param {string} text */
  announce(text) {
    this.announcer.replaceChildren(html(null, "p", {}, text));
  }

  /**
   * Sets which buttons are shown, and which are enabled. A disabled button can still hold the keyboard's focus.
   * @param {Record<string, unknown>} shown
   * @param {Record<string, unknown>} enabled
   */
  setButtons(shown, enabled) {
    for (const [id, isShown] of Object.entries(shown)) this.buttons[id].hidden = !isShown;
    for (const [id, isEnabled] of Object.entries(enabled))
      this.buttons[id].setAttribute("aria-disabled", String(!isEnabled));
  }

  /** Whether a button is on the screen and enabled. @param {string} id */
  isUsable(id) {
    return !this.buttons[id].closest("[hidden]") && this.buttons[id].getAttribute("aria-disabled") !== "true";
  }
}
