// Confetti for a win.
import { animate, html } from "./dom.js";

const CONFETTI_COUNT = 48;

/** Throws confetti over the stage, unless the player has asked for reduced motion. @param {HTMLElement} stage */
export function celebrate(stage) {
  const reach = Math.min(stage.clientWidth, stage.clientHeight);
  for (let nth = 0; nth < CONFETTI_COUNT; nth++) {
    const piece = html(stage, "div", { class: `confetti tint${1 + (nth % 6)}` });
    const [x, rise, spin] = [reach * (Math.random() - 0.5), reach * (0.15 + 0.35 * Math.random()), 900 * Math.random()];
    const flight = [
      { transform: "none", easing: "ease-out" },
      {
        transform: `translate(${0.7 * x}px, ${-rise}px) rotate(${spin / 2}deg)`,
        opacity: 1,
        offset: 0.35,
        easing: "ease-in",
      },
      { transform: `translate(${x}px, ${0.4 * reach}px) rotate(${spin}deg)`, opacity: 0 },
    ];
    const animation = animate(piece, flight, { duration: 1100 + 600 * Math.random() });
    if (animation) animation.onfinish = animation.oncancel = () => piece.remove();
    else piece.remove();
  }
}
