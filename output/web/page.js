// Starts the page, and wires its buttons to the puzzle that is open.

const TICK_MILLISECONDS = 500;
const ZOOM_STEP = 1.3;

function startPage() {
  startTheme();
  const pack = new Pack();
  if (pack.cards.length === 0) return;
  const stage = part("stage");
  /** @type {Sitting} */
  let sitting;
  const message = new Message(() => {
    draw();
    sitting.revealAdvice();
  });

  function draw() {
    pack.review((card) => saveKey(card) === sitting.progress.key);
    part("continue").hidden = pack.nextUnsolved < 0;
    sitting.draw();
  }

  function fit() {
    sitting.game.fit(stage.clientWidth, stage.clientHeight);
    part("zoom").hidden = !sitting.game.zoomable();
    message.fit();
  }

  function features() {
    const extras = { hints: sitting.hasHints, zoom: sitting.game.zoomable(), pack: pack.cards.length > 1 };
    return [...sitting.game.features, ...Object.entries(extras).flatMap(([name, isHere]) => (isHere ? [name] : []))];
  }

  /** @param {number} index */
  function open(index) {
    sitting?.progress.clock.tick(false);
    const data = pack.turnTo(index);
    const card = pack.cards[pack.current];
    sitting = new Sitting(card, data, message, draw);
    part("caption").textContent = part("caption").title = card.caption;
    stage.setAttribute("aria-label", card.caption);
    stage.replaceChildren(sitting.game.element);
    stage.focus();
    fit();
    sitting.resume();
    showHelpIfNew(features());
    draw();
  }

  /** What each button does. @type {Record<string, (event: Event) => unknown>} */
  const actions = {
    undo: () => sitting.retrace("undo"),
    redo: () => sitting.retrace("redo"),
    reset: () => sitting.reset(),
    tool: () => sitting.game.tool.use(),
    check: () => sitting.check(),
    hint: (event) => sitting.hint(event instanceof MouseEvent && event.detail === 2),
    dismiss: () => sitting.dismiss(),
    previous: () => open(pack.current - 1),
    next: () => open(pack.current + 1),
    continue: () => open(pack.nextUnsolved),
    strip: (event) => numberHit(event, "data-puzzle") >= 0 && open(numberHit(event, "data-puzzle")),
    "zoom-in": () => sitting.game.zoomable()?.zoom(ZOOM_STEP),
    "zoom-out": () => sitting.game.zoomable()?.zoom(1 / ZOOM_STEP),
    rules: () => showHelp(features()),
    play: () => helpDialog().close(),
    results: () => saveResults(pack.cards),
    export: () => saveResults(pack.cards),
    message(event) {
      const [row, column] = ["data-row", "data-column"].map((name) => numberHit(event, name));
      const cell = row < 0 ? -1 : sitting.game.cellAt(row, column);
      if (cell < 0) return;
      sitting.game.reveal([cell]);
      sitting.game.flash(cell);
    },
  };
  for (const [id, action] of Object.entries(actions)) part(id).addEventListener("click", action);
  pack.chooser.addEventListener("change", () => open(pack.chooser.selectedIndex));
  helpDialog().addEventListener("click", (event) => event.target === helpDialog() && helpDialog().close());
  helpDialog().addEventListener("close", () => stage.focus());
  watchKeys(() => sitting.game);

  // Another tab may play the same puzzles. A tab that was hidden or frozen may have missed the news.
  addEventListener("storage", ({ key }) => {
    if (key?.endsWith(" clock")) return;
    pack.review((card) => key === null || key === saveKey(card));
    draw();
  });
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) pack.review(() => true);
    draw();
  });
  addEventListener("pagehide", () => sitting.progress.clock.tick(false));
  setInterval(() => sitting.tick(), TICK_MILLISECONDS);

  pack.review(() => true);
  open(pack.resumed);
  new ResizeObserver(fit).observe(stage);
}

startPage();
