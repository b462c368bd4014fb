// Playing Pips. One domino is selected at a time: the last that was touched. Turn, and a tap on a cell, act on it.

/** @param {PipsData} data @param {State} state */
function fullBoardRemark(data, state) {
  const shown = facesShown(data, state);
  const broken = data.regions.filter((region) => breach(region, shown));
  if (shown.size < data.cells.length || broken.length === 0) return "";
  const first = `${regionName(data, broken[0])} ${breach(broken[0], shown)}`;
  const more = broken.length === 1 ? "It is marked ✗." : `${broken.length} regions are marked ✗.`;
  return `Not solved yet: the board is full, but ${first}. ${more}`;
}

/** @param {PipsData} data @param {Host} host @returns {Game} */
function pipsGame(data, host) {
  const places = new Places(data);
  const table = new Table(data, places);
  const dominoes = [...data.dominoes.keys()];
  /** A laid domino's follows from the state. It lies flat when it comes back, so that a reset gives nothing away. */
  const headings = dominoes.map(() => 0);
  const start = dominoes.flatMap(() => IN_TRAY);
  let drawn = start;
  let selected = -1;
  /** The half of the selected domino that was last touched, about which it turns. */
  let pivot = 0;
  let focus = 0;
  /** The hint that is showing. @type {Pick<Marks, "move" | "domino">} */
  let hinted = {};

  /** The place of the hint's move, with this domino's first half first. @param {number} domino @param {Move} move */
  const placeFor = (domino, { cells, shows }) => (data.dominoes[domino][0] === shows[0] ? cells : [...cells].reverse());

  /** Where the selected domino would go on a tap of an empty cell. @param {number} cell @param {State} state */
  function placeOver(cell, state) {
    if (selected < 0 || dominoOn(state, cell) >= 0) return undefined;
    const advised = hinted.move && hinted.domino === selected ? placeFor(selected, hinted.move) : [];
    const isAdvised = advised.includes(cell) && inTheWay(state, selected, advised).length === 0;
    return isAdvised ? advised : places.tapped(state, selected, headings[selected], cell);
  }

  /** @param {State} state */
  function draw(state) {
    for (const domino of dominoes) {
      if (isLaid(state, domino)) headings[domino] = places.heading(cellsOf(state, domino));
      else if (isLaid(drawn, domino)) headings[domino] = 0;
    }
    drawn = state;
    table.showDominoes(state, headings, selected);
    placeAt(table.cursor, places.centre(focus));
  }

  /** @param {number} domino @param {number[]} place */
  function lay(domino, place) {
    const state = host.state();
    const pushed = inTheWay(state, domino, place).map((other) => dominoName(data.dominoes[other]));
    selected = domino;
    host.play(withDomino(state, domino, place));
    if (pushed.length > 0) host.say(`${listed(pushed)} went back to the tray.`);
  }

  /** @param {number} domino */
  function select(domino) {
    selected = domino;
    pivot = 0;
    table.slots[domino]?.scrollIntoView({ block: "nearest", inline: "nearest" });
    draw(host.state());
  }

  function turn() {
    const state = host.state();
    if (selected < 0) return host.say("Choose a domino first, and Turn will turn it.");
    if (isLaid(state, selected)) return lay(selected, places.turned(state, selected, pivot));
    headings[selected] = (headings[selected] + 1) % 4;
    draw(state);
  }

  /** Swaps the ends of the domino on a cell, or lays the selected one there. @param {number} cell */
  function useCell(cell) {
    const state = host.state();
    const there = dominoOn(state, cell);
    const place = placeOver(cell, state);
    focus = cell;
    if (there >= 0) {
      const swapped = cellsOf(state, there).reverse();
      pivot = swapped.indexOf(cell);
      lay(there, swapped);
    } else if (place) {
      pivot = place.indexOf(cell);
      lay(selected, place);
    } else host.say(selected < 0 ? "Choose a domino in the tray first." : "A domino has no room there.");
  }

  /** Takes a domino back, selects it, or turns it if it is selected. @param {number} domino */
  function useSlot(domino) {
    if (isLaid(host.state(), domino)) lay(domino, IN_TRAY);
    else if (selected === domino) turn();
    else select(domino);
  }

  /** @param {number} domino @param {Point} grip @param {() => void} tap @returns {Press} */
  function pressOn(domino, grip, tap) {
    /** @type {Carrying | undefined} */
    let carrying;
    return {
      tap,
      isExclusive: !table.pieces[domino].closest(".scrolls"),
      drag(point) {
        if (!carrying) select(domino);
        carrying ??= new Carrying(table, domino, headings[domino], grip);
        carrying.moveTo(point, host.state());
      },
      drop(point) {
        const place = carrying?.moveTo(point, host.state());
        carrying?.end();
        if (place) lay(domino, place);
        else host.say("A domino has no room there.");
      },
      cancel: () => carrying?.end(),
    };
  }

  watchPresses(table.element, (event) => {
    const state = host.state();
    const point = pointOf(event);
    const slot = numberHit(event, "data-slot");
    const { x, y } = table.onBoard(point);
    const isOnBoard = event.target instanceof Node && table.board.contains(event.target);
    const cell = isOnBoard ? places.at(Math.floor(y), Math.floor(x)) : -1;
    const there = dominoOn(state, cell);
    if (isSecondary(event)) return there >= 0 ? { tap: () => lay(there, IN_TRAY) } : null;
    if (slot >= 0)
      return isLaid(state, slot) ? { tap: () => useSlot(slot) } : pressOn(slot, point, () => useSlot(slot));
    if (there >= 0) return pressOn(there, point, () => useCell(cell));
    return cell >= 0 ? { tap: () => useCell(cell) } : null;
  });

  /** Selects the next domino in the tray, or the one before. @param {boolean} backward */
  function selectWaiting(backward) {
    const state = host.state();
    const waiting = dominoes.filter((domino) => !isLaid(state, domino));
    if (backward) waiting.reverse();
    select(waiting.find((domino) => (backward ? domino < selected : domino > selected)) ?? waiting[0] ?? -1);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const step = arrowStep(event);
    const key = event.key.toLowerCase();
    const there = dominoOn(host.state(), focus);
    if (step) focus = places.toward(focus, step);
    else if (key === "n") selectWaiting(event.shiftKey);
    else if (key === "r") turn();
    else if (key === " " || key === "enter") useCell(focus);
    else if (key === "delete" || key === "backspace") {
      if (there >= 0) lay(there, IN_TRAY);
    } else return false;
    const state = host.state();
    const isWaiting = selected >= 0 && !isLaid(state, selected);
    draw(state);
    table.showLanding(selected, (isWaiting && placeOver(focus, state)) || IN_TRAY);
    table.reveal([focus]);
    return true;
  }

  return {
    element: table.element,
    start,
    invitation: "Cover the board with the dominoes, so that every region keeps its rule.",
    features: ["pips"],
    tool: { label: "Turn", use: turn },
    fit: (width, height) => table.fit(width, height),
    zoomable: () => null,
    show(state, marks) {
      const { move, domino } = marks;
      // A new hint picks its domino up, the right way round.
      if (move && domino !== undefined && move !== hinted.move) {
        draw(state);
        headings[domino] = places.heading(placeFor(domino, move));
        focus = move.cells[0];
        select(domino);
      }
      hinted = marks;
      draw(state);
      table.showMarks(marks, state);
      table.showLanding(selected, IN_TRAY);
    },
    reveal: (cells) => table.reveal(cells),
    flash: (cell) => table.mark(cell, "flash"),
    cellAt: (row, column) => places.at(row - data.origin[0], column - data.origin[1]),
    cellsChanged: (before, after) => after.filter((cell, half) => cell >= 0 && cell !== before[half]),
    isWon(state) {
      const shown = facesShown(data, state);
      return shown.size === data.cells.length && !data.regions.some((region) => breach(region, shown));
    },
    remark: (state) => fullBoardRemark(data, state),
    press,
    advisor: (moves) => pipsAdvisor(data, places, moves),
  };
}
