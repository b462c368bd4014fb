/* global pipesGame, pipsGame */

/** @typedef {{state: number[], history: number[][][], seconds: number, won: boolean}} Progress */

/** Everything around the board: the pack, undo, the timer and saved progress. */
function startPage() {
  const MOVES_KEPT = 500;
  const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  /** @type {((PipesData | PipsData) & Described)[]} */
  const puzzles = JSON.parse(part("puzzles").textContent ?? "[]");
  const chooser = /** @type {HTMLSelectElement} */ (part("chooser"));
  if (puzzles.length === 0) return;
  // An ID ignores the order of a tray, and a saved state does not.
  const keys = puzzles.map(
    (puzzle) => `pipsmith ${puzzle.id} ${puzzle.kind === "pips" ? puzzle.dominoes.flat().join("") : ""}`,
  );
  const packKey = `${keys[0]} of ${keys.length}`;

  /** Storage may be switched off or full; the game then just forgets. @param {string} key @param {unknown} [value] */
  function stored(key, value) {
    try {
      if (value !== undefined) localStorage.setItem(key, JSON.stringify(value));
      return JSON.parse(localStorage.getItem(key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @type {Game} */
  let game;
  /** @type {Progress} */
  let progress;
  /** @type {number[]} */
  let start;
  let current = 0;

  const clock = () => `${Math.floor(progress.seconds / 60)}:${String(progress.seconds % 60).padStart(2, "0")}`;
  const optionText = (/** @type {number} */ n) => `${n + 1} of ${puzzles.length}${stored(keys[n])?.won ? " ✓" : ""}`;

  function refresh() {
    Object.assign(progress, { state: game.save(), won: game.isWon() });
    stored(keys[current], progress);
    document.body.classList.toggle("won", progress.won);
    part("message").textContent = progress.won ? `Solved in ${clock()}!` : "";
    part("timer").textContent = clock();
    part("undo").toggleAttribute("disabled", progress.history.length === 0);
    chooser.options[current].text = optionText(current);
  }

  /** Remembers only what changed, so that a large board's history stays small. @type {Moved} */
  function moved(before) {
    const after = game.save();
    progress.history = [
      ...progress.history.slice(-MOVES_KEPT),
      before.flatMap((old, n) => (old === after[n] ? [] : [[n, old]])),
    ];
    refresh();
  }

  /** @param {number} index */
  function open(index) {
    current = chooser.selectedIndex = (index + puzzles.length) % puzzles.length;
    const puzzle = puzzles[current];
    game = puzzle.kind === "pipes" ? pipesGame(puzzle, moved) : pipsGame(puzzle, moved);
    start = game.save();
    const saved = stored(keys[current]);
    progress = saved?.state?.length === start.length ? saved : { state: start, history: [], seconds: 0, won: false };
    game.load(progress.state);
    stored(packKey, current);
    part("stage").replaceChildren(game.element);
    part("caption").textContent = [puzzle.caption, puzzle.comment].filter(Boolean).join(" · ");
    part("tool").textContent = game.tool;
    part("tool").removeAttribute("aria-pressed");
    part("hint").hidden = puzzle.hints.length === 0;
    const paragraphs = [
      ...puzzle.rules,
      `${game.help} U undoes, and H gives a hint; ask twice to have the move made. Hints count (row,column) from 0.`,
    ];
    part("rules").replaceChildren(
      ...paragraphs.map((textContent) => Object.assign(document.createElement("p"), { textContent })),
    );
    refresh();
  }

  const actions = {
    undo() {
      const state = game.save();
      for (const [n, old] of progress.history.pop() ?? []) state[n] = old;
      game.load(state);
      refresh();
    },
    reset() {
      const before = game.save();
      if (progress.won) progress.seconds = 0;
      game.load(start);
      moved(before);
    },
    hint() {
      const text = game.hint();
      if (!progress.won) part("message").textContent = text;
    },
    tool() {
      const on = game.useTool();
      if (on !== undefined) part("tool").setAttribute("aria-pressed", String(on));
    },
    previous: () => open(current - 1),
    next: () => open(current + 1),
  };
  for (const [id, action] of Object.entries(actions)) part(id).addEventListener("click", action);
  chooser.append(...puzzles.map((_, n) => new Option(optionText(n))));
  chooser.addEventListener("change", () => open(chooser.selectedIndex));
  part("pack").hidden = puzzles.length === 1;

  document.addEventListener("pointerdown", () => document.body.classList.remove("keyboard"));
  document.addEventListener("keydown", (event) => {
    const [key, modified] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey || event.altKey];
    const onControl =
      event.target instanceof Element && event.target.matches("button, summary") && [" ", "enter"].includes(key);
    if (onControl || event.target === chooser) return;
    if (key === (modified ? "z" : "u")) actions.undo();
    else if (key === "h" && !modified) actions.hint();
    else if (modified || !game.press(event)) return;
    event.preventDefault();
    document.body.classList.add("keyboard");
    game.element.focus({ preventScroll: true });
  });
  setInterval(() => {
    if (progress.won || document.hidden) return;
    progress.seconds += 1;
    part("timer").textContent = clock();
    stored(keys[current], progress);
  }, 1000);
  open(Number(stored(packKey)) || 0);
}

startPage();
