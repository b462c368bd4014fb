// Playing Pips. The selected domino is the last that the player touched. The Turn button, and a tap on an empty cell,
// act on the selected domino.

/** @param {PipsData} data @param {State} state */
function describeFullBoard(data, state) {
  const shown = facesShown(data, state);
  const broken = data.regions.filter((region) => violation(region, shown));
  if (shown.size < data.cells.length || broken.length === 0) return "";
  const first = `${regionName(data, broken[0])} ${violation(broken[0], shown)}`;
  const more = broken.length === 1 ? "It is marked ✗." : `${broken.length} regions are marked ✗.`;
  return `Not solved yet: the board is full, but ${first}. ${more}`;
}

/** @param {PipsData} data @param {Host} host @returns {Game} */
function pipsGame(data, host) {
  const grid = new PipsGrid(data);
  const view = new PipsView(data, grid);
  const dominoes = [...data.dominoes.keys()];
  /**
   * Each domino's index into `DIRECTIONS`. For a placed domino it follows from the state. A domino that returns to the
   * tray is made horizontal, so that a reset gives nothing away.
   */
  const directions = dominoes.map(() => 0);
  const start = dominoes.flatMap(() => IN_TRAY);
  let drawn = start;
  let selected = -1;
  /** The half of the selected domino that was last touched, about which it turns. */
  let pivot = 0;
  let focus = 0;
  /** The hint that is showing. @type {Pick<Marks, "move" | "domino">} */
  let hinted = {};

  /** The placement of a hint's move, ordered for this domino's halves. @param {number} domino @param {Move} move */
  const placementFor = (domino, { cells, shows }) =>
    data.dominoes[domino][0] === shows[0] ? cells : [...cells].reverse();

  /** Where the selected domino would go on a tap of an empty cell. @param {number} cell @param {State} state */
  function placementOver(cell, state) {
    if (selected < 0 || dominoOn(state, cell) >= 0) return undefined;
    const hintedPlacement = hinted.move && hinted.domino === selected ? placementFor(selected, hinted.move) : [];
    const followsHint = hintedPlacement.includes(cell) && inTheWay(state, selected, hintedPlacement).length === 0;
    return followsHint ? hintedPlacement : grid.placementOnTap(state, selected, directions[selected], cell);
  }

  /** @param {State} state */
  function draw(state) {
    for (const domino of dominoes) {
      if (isPlaced(state, domino)) directions[domino] = grid.direction(cellsOf(state, domino));
      else if (isPlaced(drawn, domino)) directions[domino] = 0;
    }
    drawn = state;
    view.showDominoes(state, directions, selected);
    placeAt(view.cursor, grid.centre(focus));
  }

  /** @param {number} domino @param {number[]} placement */
  function placeDomino(domino, placement) {
    const state = host.state();
    const pushed = inTheWay(state, domino, placement).map((other) => dominoName(data.dominoes[other]));
    selected = domino;
    host.play(withDomino(state, domino, placement));
    if (pushed.length > 0) host.say(`${joinWithAnd(pushed)} went back to the tray.`);
  }

  /** @param {number} domino */
  function select(domino) {
    selected = domino;
    pivot = 0;
    view.slots[domino]?.scrollIntoView({ block: "nearest", inline: "nearest" });
    draw(host.state());
  }

  function turn() {
    const state = host.state();
    if (selected < 0) return host.say("Choose a domino first, and Turn will turn it.");
    if (isPlaced(state, selected)) return placeDomino(selected, grid.placementOnTurn(state, selected, pivot));
    directions[selected] = (directions[selected] + 1) % 4;
    draw(state);
  }

  /** Swaps the ends of the domino on a cell, or places the selected domino there. @param {number} cell */
  function useCell(cell) {
    const state = host.state();
    const there = dominoOn(state, cell);
    const placement = placementOver(cell, state);
    focus = cell;
    if (there >= 0) {
      const swapped = cellsOf(state, there).reverse();
      pivot = swapped.indexOf(cell);
      placeDomino(there, swapped);
    } else if (placement) {
      pivot = placement.indexOf(cell);
      placeDomino(selected, placement);
    } else host.say(selected < 0 ? "Choose a domino in the tray first." : "A domino has no room there.");
  }

  /** Takes a domino back, selects it, or turns it if it is selected. @param {number} domino */
  function useSlot(domino) {
    if (isPlaced(host.state(), domino)) placeDomino(domino, IN_TRAY);
    else if (selected === domino) turn();
    else select(domino);
  }

  /** @param {number} domino @param {Point} grip @param {() => void} tap @returns {Press} */
  function pressOn(domino, grip, tap) {
    /** @type {DominoDrag | undefined} */
    let activeDrag;
    return {
      tap,
      isExclusive: !view.dominoElements[domino].closest(".scrolls"),
      drag(point) {
        if (!activeDrag) select(domino);
        activeDrag ??= new DominoDrag(view, domino, directions[domino], grip);
        activeDrag.moveTo(point, host.state());
      },
      drop(point) {
        const placement = activeDrag?.moveTo(point, host.state());
        activeDrag?.end();
        if (placement) placeDomino(domino, placement);
        else host.say("A domino has no room there.");
      },
      cancel: () => activeDrag?.end(),
    };
  }

  watchPresses(view.element, (event) => {
    const state = host.state();
    const point = pointOf(event);
    const slot = numberAtTarget(event, "data-slot");
    const { x, y } = view.onBoard(point);
    const isOnBoard = event.target instanceof Node && view.board.contains(event.target);
    const cell = isOnBoard ? grid.at(Math.floor(y), Math.floor(x)) : -1;
    const there = dominoOn(state, cell);
    if (isSecondary(event)) return there >= 0 ? { tap: () => placeDomino(there, IN_TRAY) } : null;
    if (slot >= 0)
      return isPlaced(state, slot) ? { tap: () => useSlot(slot) } : pressOn(slot, point, () => useSlot(slot));
    if (there >= 0) return pressOn(there, point, () => useCell(cell));
    return cell >= 0 ? { tap: () => useCell(cell) } : null;
  });

  /** Selects the next or the previous domino in the tray. @param {boolean} backward */
  function selectNextInTray(backward) {
    const state = host.state();
    const waiting = dominoes.filter((domino) => !isPlaced(state, domino));
    if (backward) waiting.reverse();
    select(waiting.find((domino) => (backward ? domino < selected : domino > selected)) ?? waiting[0] ?? -1);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const step = arrowStep(event);
    const key = event.key.toLowerCase();
    const there = dominoOn(host.state(), focus);
    if (step) focus = grid.cellInDirection(focus, step);
    else if (key === "n") selectNextInTray(event.shiftKey);
    else if (key === "r") turn();
    else if (key === " " || key === "enter") useCell(focus);
    else if (key === "delete" || key === "backspace") {
      if (there >= 0) placeDomino(there, IN_TRAY);
    } else return false;
    const state = host.state();
    const isWaiting = selected >= 0 && !isPlaced(state, selected);
    draw(state);
    view.showPreview(selected, (isWaiting && placementOver(focus, state)) || IN_TRAY);
    view.reveal([focus]);
    return true;
  }

  return {
    element: view.element,
    start,
    introduction: "Cover the board with the dominoes, so that every region keeps its rule.",
    features: ["pips"],
    tool: { label: "Turn", use: turn },
    fit: (width, height) => view.fit(width, height),
    zoomable: () => null,
    show(state, marks) {
      const { move, domino } = marks;
      // A new hint selects its domino, and turns it the right way round.
      if (move && domino !== undefined && move !== hinted.move) {
        draw(state);
        directions[domino] = grid.direction(placementFor(domino, move));
        focus = move.cells[0];
        select(domino);
      }
      hinted = marks;
      draw(state);
      view.showMarks(marks, state);
      view.showPreview(selected, IN_TRAY);
    },
    reveal: (cells) => view.reveal(cells),
    flash: (cell) => view.mark(cell, "flash"),
    cellAt: (row, column) => grid.at(row - data.origin[0], column - data.origin[1]),
    cellsChanged: (before, after) => after.filter((cell, half) => cell >= 0 && cell !== before[half]),
    isWon(state) {
      const shown = facesShown(data, state);
      return shown.size === data.cells.length && !data.regions.some((region) => violation(region, shown));
    },
    describeProblem: (state) => describeFullBoard(data, state),
    press,
    routeMatcher: (moves) => pipsRouteMatcher(data, grid, moves),
  };
}
