// Compares a Pips position with the moves of one route, to find mistakes and choose hints. Dominoes of the same kind
// are interchangeable.

/** @param {PipsData} data @param {PipsGrid} grid @param {Move[]} moves @returns {RouteMatcher} */
function pipsRouteMatcher(data, grid, moves) {
  const dominoes = [...data.dominoes.keys()];
  const forced = moves.filter((move) => move.forced);
  const nameOf = (/** @type {number} */ domino) => dominoName(data.dominoes[domino]);

  /** The domino that is placed as a move requires, or -1. @param {Move} move @param {State} state */
  function dominoMaking({ cells, shows }, state) {
    const domino = dominoOn(state, cells[0]);
    const shown = facesShown(data, state);
    const isMade = domino === dominoOn(state, cells[1]) && cells.every((cell, half) => shown.get(cell) === shows[half]);
    return isMade ? domino : -1;
  }

  /** The dominoes that are already placed for moves after the nth. @param {number} nth @param {State} state */
  function placedAhead(nth, state) {
    return moves.slice(nth + 1).flatMap((move) => (dominoMaking(move, state) < 0 ? [] : [dominoMaking(move, state)]));
  }

  /**
   * A move's own text assumes that exactly the earlier moves have been made. If the player has gone out of order, this
   * returns a reason that follows from the board as it is, or null if there is no simple one.
   * @param {number} nth
   * @param {State} state
   */
  function outOfOrderReason(nth, state) {
    const placedByMove = moves.map((move) => dominoMaking(move, state));
    const isInOrder = placedByMove.every((domino, other) => domino >= 0 === other < nth);
    const withoutMistakes = state.map((cell, half) => (placedByMove.includes(half >> 1) ? cell : -1));
    return isInOrder ? null : directReason(data, grid, withoutMistakes, moves[nth]);
  }

  /** @param {State} state */
  function nextMove(state) {
    const unmade = [...moves.keys()].filter((nth) => dominoMaking(moves[nth], state) < 0);
    if (unmade.length === 0 || placedAhead(unmade[0], state).length === 0) return unmade[0] ?? -1;
    return unmade.find((nth) => outOfOrderReason(nth, state)) ?? unmade[0];
  }

  /** The dominoes that are placed where no solution has them. @param {State} state */
  function misplaced(state) {
    const unconfirmed = dominoes.filter(
      (domino) => isPlaced(state, domino) && !forced.some((move) => dominoMaking(move, state) === domino),
    );
    const blocksForcedMove = (/** @type {number} */ domino) => {
      const supply = data.dominoes.filter((faces) => areAlike(faces, data.dominoes[domino])).length;
      const demand = forced.filter((move) => areAlike(move.shows, data.dominoes[domino])).length;
      return demand === supply || forced.some((move) => move.cells.some((cell) => dominoOn(state, cell) === domino));
    };
    if (unconfirmed.some(blocksForcedMove)) return unconfirmed.filter(blocksForcedMove);
    // Where the forced moves say nothing, a region may still show that the dominoes on it cannot all stay.
    const failing = data.regions.filter((region) => firstFailingRegion(data, state, [region]));
    const cells = failing.flatMap((region) => region.cells);
    return unconfirmed.filter((domino) => cellsOf(state, domino).some((cell) => cells.includes(cell)));
  }

  /**
   * Chooses a domino of the right kind for a move, which no other move is using.
   * @param {Move} move
   * @param {State} state
   */
  function dominoFor(move, state) {
    const alike = dominoes.filter((domino) => areAlike(data.dominoes[domino], move.shows));
    const available = alike.filter((domino) => !moves.some((other) => dominoMaking(other, state) === domino));
    const isThere = (/** @type {number} */ domino) => move.cells.every((cell) => dominoOn(state, cell) === domino);
    return available.find(isThere) ?? available.find((domino) => !isPlaced(state, domino)) ?? available[0];
  }

  /**
   * The domino for a move and the state after it; null if the move is made.
   * @param {Move | undefined} move
   * @param {State} state
   */
  function applyMove(move, state) {
    const domino = move && dominoMaking(move, state) < 0 ? dominoFor(move, state) : undefined;
    if (!move || domino === undefined) return null;
    const placement = data.dominoes[domino][0] === move.shows[0] ? move.cells : [...move.cells].reverse();
    return { domino, after: withDomino(state, domino, placement) };
  }

  /** @param {Move} move @param {number} domino @param {State} state */
  function describeObstacle({ cells, forced }, domino, state) {
    const others = inTheWay(state, domino, cells).map(nameOf);
    const displaced = isPlaced(state, domino) ? [...others, nameOf(domino)] : others;
    if (displaced.length === 0) return "";
    if (!forced) return `It moves ${joinWithAnd(displaced)}.`;
    if (others.length > 0) return `${joinWithAnd(others)} ${others.length === 1 ? "is" : "are"} in the way.`;
    const isThere = cells.every((cell) => dominoOn(state, cell) === domino);
    return `${nameOf(domino)} lies ${isThere ? "the wrong way round" : "on other cells"} now.`;
  }

  /** @type {RouteMatcher["moveHint"]} */
  function moveHint(nth, state) {
    const move = moves[nth];
    const found = applyMove(move, state);
    if (!found) return null;
    const { domino, after } = found;
    const direct = outOfOrderReason(nth, state);
    const ahead = direct ? [] : placedAhead(nth, state).map(nameOf);
    const caveat = ahead.length > 0 ? `This reason counts ${joinWithAnd(ahead)} as not laid yet.` : "";
    const notice = describeObstacle(move, domino, state) || caveat;
    return { passages: direct ? [direct] : move.passages, notice, move, domino, after };
  }

  /** @type {RouteMatcher["mistakeHint"]} */
  function mistakeHint(faults, state) {
    const wrong = faults.flatMap((fault) => fault.cells);
    const culprits = faults.map((fault) => dominoOn(state, fault.cells[0]));
    const isOne = culprits.length === 1;
    const swapped = withDomino(state, culprits[0], cellsOf(state, culprits[0]).reverse());
    const isBackward = isOne && forced.some((move) => dominoMaking(move, swapped) === culprits[0]);
    const names = culprits.length > 4 ? `the ${culprits.length} dominoes` : joinWithAnd(culprits.map(nameOf));
    const found = visibleConflict(data, grid, state, wrong);
    const blamed = culprits.filter((domino) => cellsOf(state, domino).some((cell) => found?.cells.includes(cell)));
    const subject = isOne ? "it" : joinWithAnd(blamed.map(nameOf)) || "them";
    const as = isBackward ? "that way round" : "there";
    const why = found
      ? `With ${subject} ${as}, ${found.text}.`
      : `The puzzle cannot be finished with ${subject} ${as}, as later hints will show.`;
    const headline = `${isBackward ? "Swap the ends of" : "Take back"} ${names}, marked in red.`;
    const after = isBackward ? swapped : culprits.reduce((state, domino) => withDomino(state, domino, IN_TRAY), state);
    return { passages: [{ headline, text: why, cells: found?.cells ?? [] }], notice: "", wrong, after };
  }

  return {
    nextMove,
    moveHint,
    mistakeHint,
    solved: (start) => moves.reduce((state, move) => applyMove(move, state)?.after ?? state, start),
    faults: (state) =>
      misplaced(state).map((domino) => {
        const cells = cellsOf(state, domino);
        const halves = cells.map((cell, half) => `${data.dominoes[domino][half]} on ${cell}`);
        return { id: halves.sort().join(), cells, isFinal: true };
      }),
    checkMessage(wrong) {
      if (wrong === 0) return "No mistakes: every domino that you have laid is right.";
      return wrong === 1
        ? "One domino is wrong, and marked in red."
        : `The ${wrong} dominoes marked in red cannot stay.`;
    },
  };
}
