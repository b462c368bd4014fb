// Starts the page, and wires its buttons to the puzzle that is open.

const TICK_MILLISECONDS = 500;
const ZOOM_STEP = 1.3;

function startPage() {
  startTheme();
  const pack = new Pack();
  if (pack.summaries.length === 0) return;
  const stage = byId("stage");
  /** @type {PuzzleSession} */
  let session;
  const message = new Message(() => {
    draw();
    session.revealHint();
  });

  function draw() {
    pack.refreshStatuses((summary) => saveKey(summary) === session.progress.key);
    byId("continue").hidden = pack.nextUnsolved < 0;
    session.draw();
  }

  function fit() {
    session.game.fit(stage.clientWidth, stage.clientHeight);
    byId("zoom").hidden = !session.game.zoomable();
    message.fit();
  }

  function features() {
    const extras = { hints: session.hasHints, zoom: session.game.zoomable(), pack: pack.summaries.length > 1 };
    return [...session.game.features, ...Object.entries(extras).flatMap(([name, isHere]) => (isHere ? [name] : []))];
  }

  /** @param {number} index */
  function open(index) {
    session?.progress.clock.tick(false);
    const data = pack.select(index);
    const summary = pack.summaries[pack.current];
    session = new PuzzleSession(summary, data, message, draw);
    byId("caption").textContent = byId("caption").title = summary.caption;
    stage.setAttribute("aria-label", summary.caption);
    stage.replaceChildren(session.game.element);
    stage.focus();
    fit();
    session.resume();
    showHelpIfNew(features());
    draw();
  }

  /** What each button does. @type {Record<string, (event: Event) => unknown>} */
  const actions = {
    undo: () => session.undoOrRedo("undo"),
    redo: () => session.undoOrRedo("redo"),
    reset: () => session.reset(),
    tool: () => session.game.tool.use(),
    check: () => session.check(),
    hint: (event) => session.hint(event instanceof MouseEvent && event.detail === 2),
    dismiss: () => session.dismiss(),
    previous: () => open(pack.current - 1),
    next: () => open(pack.current + 1),
    continue: () => open(pack.nextUnsolved),
    strip: (event) => numberAtTarget(event, "data-puzzle") >= 0 && open(numberAtTarget(event, "data-puzzle")),
    "zoom-in": () => session.game.zoomable()?.zoom(ZOOM_STEP),
    "zoom-out": () => session.game.zoomable()?.zoom(1 / ZOOM_STEP),
    rules: () => showHelp(features()),
    play: () => helpDialog().close(),
    results: () => saveResults(pack.summaries),
    export: () => saveResults(pack.summaries),
    message(event) {
      const [row, column] = ["data-row", "data-column"].map((name) => numberAtTarget(event, name));
      const cell = row < 0 ? -1 : session.game.cellAt(row, column);
      if (cell < 0) return;
      session.game.reveal([cell]);
      session.game.flash(cell);
    },
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  pack.chooser.addEventListener("change", () => open(pack.chooser.selectedIndex));
  helpDialog().addEventListener("click", (event) => event.target === helpDialog() && helpDialog().close());
  helpDialog().addEventListener("close", () => stage.focus());
  watchKeys(() => session.game);

  // Another tab may play the same puzzles. A hidden or frozen tab may miss storage events, so it reloads when shown.
  addEventListener("storage", ({ key }) => {
    if (key?.endsWith(" clock")) return;
    pack.refreshStatuses((summary) => key === null || key === saveKey(summary));
    draw();
  });
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) pack.refreshStatuses(() => true);
    draw();
  });
  addEventListener("pagehide", () => session.progress.clock.tick(false));
  setInterval(() => session.tick(), TICK_MILLISECONDS);

  pack.refreshStatuses(() => true);
  open(pack.lastOpenIndex);
  new ResizeObserver(fit).observe(stage);
}

startPage();
