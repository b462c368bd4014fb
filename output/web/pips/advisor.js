// Fits the moves of a Pips puzzle to what the player has done. Equal dominoes stand for each other.

/** @param {PipsData} data @param {Places} places @param {Move[]} moves @returns {Advisor} */
function pipsAdvisor(data, places, moves) {
  const dominoes = [...data.dominoes.keys()];
  const forced = moves.filter((move) => move.forced);
  const nameOf = (/** @type {number} */ domino) => dominoName(data.dominoes[domino]);

  /** The domino that makes a move, or -1. @param {Move} move @param {State} state */
  function maker({ cells, shows }, state) {
    const domino = dominoOn(state, cells[0]);
    const shown = facesShown(data, state);
    const isMade = domino === dominoOn(state, cells[1]) && cells.every((cell, half) => shown.get(cell) === shows[half]);
    return isMade ? domino : -1;
  }

  /** The dominoes that make moves after this one. @param {number} nth @param {State} state */
  function laidAhead(nth, state) {
    return moves.slice(nth + 1).flatMap((move) => (maker(move, state) < 0 ? [] : [maker(move, state)]));
  }

  /**
   * A move's own words suppose just the moves before it. Where the player has made others, this is a reason from
   * the board as it is, if there is a plain one.
   * @param {number} nth
   * @param {State} state
   */
  function shortcut(nth, state) {
    const makers = moves.map((move) => maker(move, state));
    const isInOrder = makers.every((domino, other) => domino >= 0 === other < nth);
    const sound = state.map((cell, half) => (makers.includes(half >> 1) ? cell : -1));
    return isInOrder ? null : directReason(data, places, sound, moves[nth]);
  }

  /** @param {State} state */
  function nextMove(state) {
    const open = [...moves.keys()].filter((nth) => maker(moves[nth], state) < 0);
    if (open.length === 0 || laidAhead(open[0], state).length === 0) return open[0] ?? -1;
    return open.find((nth) => shortcut(nth, state)) ?? open[0];
  }

  /** Those that no solution has where they lie. @param {State} state */
  function misplaced(state) {
    const doubtful = dominoes.filter(
      (domino) => isLaid(state, domino) && !forced.some((move) => maker(move, state) === domino),
    );
    const crowdsOut = (/** @type {number} */ domino) => {
      const supply = data.dominoes.filter((faces) => areAlike(faces, data.dominoes[domino])).length;
      const demand = forced.filter((move) => areAlike(move.shows, data.dominoes[domino])).length;
      return demand === supply || forced.some((move) => move.cells.some((cell) => dominoOn(state, cell) === domino));
    };
    if (doubtful.some(crowdsOut)) return doubtful.filter(crowdsOut);
    // Where the forced moves say nothing, a region may still show that the dominoes on it cannot all stay.
    const troubled = data.regions.filter((region) => regionInTrouble(data, state, [region]));
    const cells = troubled.flatMap((region) => region.cells);
    return doubtful.filter((domino) => cellsOf(state, domino).some((cell) => cells.includes(cell)));
  }

  /** Of the dominoes that could make a move, one that is doing no good where it is. @param {Move} move @param {State} state */
  function dominoFor(move, state) {
    const alike = dominoes.filter((domino) => areAlike(data.dominoes[domino], move.shows));
    const idle = alike.filter((domino) => !moves.some((other) => maker(other, state) === domino));
    const isThere = (/** @type {number} */ domino) => move.cells.every((cell) => dominoOn(state, cell) === domino);
    return idle.find(isThere) ?? idle.find((domino) => !isLaid(state, domino)) ?? idle[0];
  }

  /** How to make a move; null if it is made. @param {Move | undefined} move @param {State} state */
  function laying(move, state) {
    const domino = move && maker(move, state) < 0 ? dominoFor(move, state) : undefined;
    if (!move || domino === undefined) return null;
    const place = data.dominoes[domino][0] === move.shows[0] ? move.cells : [...move.cells].reverse();
    return { domino, after: withDomino(state, domino, place) };
  }

  /** @param {Move} move @param {number} domino @param {State} state */
  function obstacle({ cells, forced }, domino, state) {
    const others = inTheWay(state, domino, cells).map(nameOf);
    const displaced = isLaid(state, domino) ? [...others, nameOf(domino)] : others;
    if (displaced.length === 0) return "";
    if (!forced) return `It moves ${listed(displaced)}.`;
    if (others.length > 0) return `${listed(others)} ${others.length === 1 ? "is" : "are"} in the way.`;
    const isThere = cells.every((cell) => dominoOn(state, cell) === domino);
    return `${nameOf(domino)} lies ${isThere ? "the wrong way round" : "on other cells"} now.`;
  }

  /** @type {Advisor["lesson"]} */
  function lesson(nth, state) {
    const move = moves[nth];
    const found = laying(move, state);
    if (!found) return null;
    const { domino, after } = found;
    const direct = shortcut(nth, state);
    const ahead = direct ? [] : laidAhead(nth, state).map(nameOf);
    const caveat = ahead.length > 0 ? `This reason counts ${listed(ahead)} as not laid yet.` : "";
    const notice = obstacle(move, domino, state) || caveat;
    return { passages: direct ? [direct] : move.passages, notice, move, domino, after };
  }

  /** @type {Advisor["objection"]} */
  function objection(faults, state) {
    const wrong = faults.flatMap((fault) => fault.cells);
    const culprits = faults.map((fault) => dominoOn(state, fault.cells[0]));
    const isOne = culprits.length === 1;
    const swapped = withDomino(state, culprits[0], cellsOf(state, culprits[0]).reverse());
    const isBackward = isOne && forced.some((move) => maker(move, swapped) === culprits[0]);
    const names = culprits.length > 4 ? `the ${culprits.length} dominoes` : listed(culprits.map(nameOf));
    const found = consequence(data, places, state, wrong);
    const blamed = culprits.filter((domino) => cellsOf(state, domino).some((cell) => found?.cells.includes(cell)));
    const subject = isOne ? "it" : listed(blamed.map(nameOf)) || "them";
    const as = isBackward ? "that way round" : "there";
    const why = found
      ? `With ${subject} ${as}, ${found.text}.`
      : `The puzzle cannot be finished with ${subject} ${as}, as later hints will show.`;
    const text = `${isBackward ? "Swap the ends of" : "Take back"} ${names}, marked in red. ${why}`;
    const after = isBackward ? swapped : culprits.reduce((state, domino) => withDomino(state, domino, IN_TRAY), state);
    return { passages: [{ text, cells: found?.cells ?? [] }], notice: "", wrong, after };
  }

  return {
    nextMove,
    lesson,
    objection,
    solved: (start) => moves.reduce((state, move) => laying(move, state)?.after ?? state, start),
    faults: (state) =>
      misplaced(state).map((domino) => {
        const cells = cellsOf(state, domino);
        const halves = cells.map((cell, half) => `${data.dominoes[domino][half]} on ${cell}`);
        return { id: halves.sort().join(), cells, isFinal: true };
      }),
    report(wrong) {
      if (wrong === 0) return "No mistakes: every domino that you have laid is right.";
      return wrong === 1
        ? "One domino is wrong, and marked in red."
        : `The ${wrong} dominoes marked in red cannot stay.`;
    },
  };
}
