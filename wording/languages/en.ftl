### The words of hints, walkthrough pictures, books and the player, in English.
###
### To add a language, translate a copy of this file, and pass its path as `--lang`. docs/languages.md explains the
### arguments and the functions. A message whose name starts with `helper-` is only used by other messages, so a
### translation may have different ones.

# The language tag, which chooses the rules for plurals.
locale = en


## Lists and numbers

# The words before the last item of AND() and OR().
list-and = and
list-or = or

# A count in words, which other messages get as `$count_word` and the like.
number-word = { $number ->
    [0] no
    [1] one
    [2] two
    [3] three
    [4] four
    [5] five
    [6] six
    [7] seven
    [8] eight
    [9] nine
    [10] ten
    [11] eleven
    [12] twelve
   *[other] { $number }
}

helper-cells = { $more ->
    [0] { AND($cells) }
   *[other] { JOIN($cells, with: ", ") } and { $more } more
}


## Sentences. The first letter of each is made a capital.

sentence = { $link ->
    [so] so{ " " }
    [likewise] as before,{ " " }
   *[none] { "" }
}{ COUNT($because) ->
    [0] { $conclusion }
   *[other] { JOIN($because, with: ", and ") }{ $conclusion ->
        [none] { "" }
       *[other] , so { $conclusion }
    }
}.

suppose = { $within ->
    [none] suppose
   *[other] within case { $within }, suppose
} { $supposition }{ $case ->
    [none] { "" }
   *[other] , and call that case { $case }
}
fails = { $case ->
    [none] that fails
   *[other] case { $case } fails
}
in-case = in case { $case }, { $outcome }
several-solutions = the puzzle has several solutions, and this move leads to one
search-proves = only a search proves this, in too many cases to tell
others-wrong = { $count ->
    [one] the other one is wrong too
   *[other] the other { $count_word } are wrong too
}
check-row = something is wrong in row { $row }
solved = the puzzle is solved


## Pipes: names

helper-shape = { $shape ->
    [hole] hole
    [end] end
    [straight] straight
    [corner] corner
    [tee] tee
    [cross] cross
    [bend] bend
    [sharp-bend] sharp bend
    [wide-bend] wide bend
    [fork] fork
   *[junction] junction
}

# $side is up, down, left or right on squares. On other grids it is east, north-east, north, north-west, west,
# south-west, south or south-east.
direction = { $side }
place = { $side ->
    [up] above
    [down] below
    [left] on its left
    [right] on its right
   *[other] to the { $side }
}{ $across_edge ->
    [true] { " " }(across the edge)
   *[false] { "" }
}

tile-at = the { helper-shape } at { $cell }
same-tile = this { helper-shape }
neighbour-tile = the { $settled ->
    [true] settled { helper-shape }
   *[false] { helper-shape }
} { $place }


## Pipes: what limits a tile

helper-barrier = { $barrier ->
    [border] the border
    [wall] a wall
    [hole] a hole
   *[itself] its own far side
}
helper-barriers = { $barrier ->
    [wall] walls
    [hole] holes
   *[other] { helper-barrier }
}
barred = has { COUNT($places) ->
    [1] { helper-barrier }
   *[other] { helper-barriers }
} { AND($places) }
must-meet = must meet { AND($neighbours) }
gets-no-pipe = gets no pipe from { OR($neighbours) }
beside-ends = would be cut off if it joined the end { OR($places) }
not-all-of = cannot point { COUNT($directions) ->
    [1] { AND($directions) }
    [2] { $has_more_pipes ->
        [true] both { AND($directions) }
       *[false] { AND($directions) }
    }
   *[other] { AND($directions) } at once
}


## Pipes: statements

helper-tile = { $tile ->
    [none] it
   *[other] { $tile }
}
constrained = { $tile } { JOIN($constraints, with: ", and ") }
must-point = { helper-tile } must { $has_more_pipes ->
    [true] have pipes going
   *[false] point
} { AND($directions) }{ COUNT($not) ->
    [0] { "" }
   *[other] , and not { OR($not) }
}
cannot-point = { helper-tile } cannot point { OR($directions) }
points = { $tile } points { AND($directions) }
one-way-left = { helper-tile } has one way left to lie
no-way-left = { helper-tile } has no way left to lie
points-at-barrier = { $tile } points at { helper-barrier } { $place }
misses-pipe = { $tile } does not meet the pipe from { $neighbour }
points-at-gap = { $tile } points at { $neighbour }, which has no pipe for it
joins-end = { $tile } joins { $neighbour }, and the two are cut off
loop-closes = { COUNT($cells) ->
    [0] a long loop closes at { $at }
   *[other] a loop closes through { $at }, { helper-cells }
}
sealed-off = { COUNT($cells) ->
    [0] a large group with { $at } in it is sealed off from the rest
   *[other] { $count_word } tiles are now sealed off from the rest: { $at }, { helper-cells }
}
would-loop = { $exclusion }, or it would close { COUNT($cells) ->
    [0] a long loop
   *[other] a loop through { helper-cells }
}
would-seal = { $exclusion }, or it would { COUNT($cells) ->
    [0] seal off a large group from the rest
   *[other] be sealed off with { helper-cells }
}
symmetric = { $count ->
    [one] { $tile } looks
   *[other] some tiles look
} the same every way round
no-such-rotation = no turn of { $tile } gives the shape that you have there
stays-set = { $tile } stays as you have it
with-tile-set = with { $tile } set that way, { $consequence }
next-tiles = next come these tiles, each settled by its sides alone: { helper-cells }


## Pipes: nudges and moves

look-at-tile = look at { $tile }
set-tile = set { $tile } to point { AND($directions) }
# The same move on paper.
draw-tile = draw { $tile } to point { AND($directions) }
leave-tile = leave { $tile } as it is
leave-tiles = leave the tiles at { helper-cells } as they are
unlock-tile = unlock { $tile }, which is wrong
unlock-tiles = unlock the tiles at { helper-cells }, which are wrong


## Pips: names

helper-qualifier = { $qualifier ->
    [top] top
    [bottom] bottom
    [left] left
    [right] right
    [top-left] top-left
    [top-right] top-right
    [bottom-left] bottom-left
    [bottom-right] bottom-right
    [middle] middle
   *[empty] empty
}
helper-heading = { $heading ->
    [up] above
    [down] below
    [left] to its left
   *[right] to its right
}

# $has_target is false for = and ≠.
region = { $has_target ->
    [true] { $qualifier ->
        [none] region { $clue }
        [at] region { $clue } at { $cell }
        [size] the { $size_word }-cell region { $clue }
       *[other] the { helper-qualifier } region { $clue }
    }
   *[false] { $qualifier ->
        [none] the { $clue } region
        [at] the { $clue } region at { $cell }
        [size] the { $size_word }-cell { $clue } region
       *[other] the { helper-qualifier } { $clue } region
    }
}
lettered-region = region { $letter } ({ $rule ->
    [sum] sum { $target }
    [less] sum under { $target }
    [greater] sum over { $target }
    [equals] all equal
   *[unequal] all different
}){ $cell ->
    [none] { "" }
   *[other] { " " }at { $cell }
}
rest = the rest of { $region }
cell = { $cell }
cells = { AND($cells) }
free-cell = { $qualifier ->
    [none] the free cell
    [at] the free cell at { $cell }
   *[other] the { helper-qualifier } free cell
}
cell-of-region = { $region ->
    [none] its { helper-qualifier } cell
   *[other] the { helper-qualifier } cell of { $region }
}
neighbour = { $clue ->
    [none] the cell
   *[other] region { $clue }
} { helper-heading }


## Pips: numbers and totals

helper-a-face = { $face ->
    [8] an
   *[other] a
} { $face }
helper-any-face = { FIRST($faces) ->
    [8] an
   *[other] a
} { OR($faces) }

one-of = { helper-any-face }
face-at-least = { helper-a-face } or more
face-at-most = { helper-a-face } or less
none-of = anything but { helper-any-face }

exactly = { $pips }
at-least = { $pips } or more
at-most = { $pips } or less
between = { $least } to { $most }


## Pips: what a domino must be

has = has { $half }
has-both = has { $first } with { $second }
has-twice = has { $half } on both halves
other-half = has { $half } on its other half
double = is a double{ $half ->
    [none] { "" }
   *[other] { " " }with { $half }
}
not-double = has two different numbers
totals = totals the required { $total }
all-tests = { AND($tests) }


## Pips: parts of statements

cells-need = { $limit } in { COUNT($cells) ->
    [0] each empty cell
   *[other] { AND($cells) }
}
share = { $pips } in { $region }
partners = { $cell } { $is_first ->
    [true] must pair with
   *[false] with
} { $neighbour }
written = the { $face } on { $cell }
placed-domino = { $domino }

lies-on = on { $cells }
lies-filling = in { $region }{ $face ->
    [none] { "" }
   *[other] , with its { $face } { $is_upright ->
        [true] on top
       *[false] on the left
    }
}
lies-beside = with its { $face } on { $cell } and its { $other_face } { $heading ->
    [left] to the left
    [right] to the right
   *[other] { helper-heading }
}
lies-on-cells = { $region ->
    [none] { "" }
   *[other] in { $region },{ " " }
}with { $face } on { $cell } and { $other_face } on { $other_cell }


## Pips: cells and clues

shows = { AND($cells) } { COUNT($cells) ->
    [1] is
   *[other] are each
} { $limit }
avoids = { $cell } is not { helper-any-face }
region-holds = { $region ->
    [none] it
   *[other] { $region }
} holds { OR($faces, after: "s") }
region-avoids = { $region } holds no { OR($faces, after: "s") }
each-cell = { COUNT($regions) ->
    [0] each empty cell
   *[other] each cell of { AND($regions) }
} is { $limit }
still-needs = { $region } still needs { $total }
already-has = { $region } already has { FIRST($faces) ->
    [8] an
   *[other] a
} { AND($faces) }
no-other-cell = no other cell of { $region } is { helper-any-face }
region-needs = { $region } needs { JOIN($needs, with: ", and ") }
region-refuses = { $region } cannot take { helper-any-face }{ COUNT($cells) ->
    [0] { "" }
   *[other] { " " }in { OR($cells) }
}
refused = { helper-any-face } { $why ->
    [too-big] is too big for { AND($regions) }
    [too-small] is too small for { AND($regions) }
    [mismatch] does not match { OR($regions) }
   *[repeat] is already in { AND($regions) }
}
not-inside = { AND($dominoes) } cannot lie wholly inside { OR($regions) }


## Pips: counting the tray

# $stock is remaining if other cells are known to need some of the halves. $besides may name those cells.
helper-besides = { COUNT($besides) ->
    [0] { "" }
   *[other] besides those for { AND($besides) },{ " " }
}
helper-are-left = { $stock ->
    [whole] are available
   *[remaining] are unclaimed
}
tray-lacks = the tray has no { OR($faces, after: "s") }
too-few-for = { helper-besides }too few { OR($faces, after: "s") } { helper-are-left } for { OR($regions) }
plentiful = { helper-besides }{ COUNT($faces) ->
    [0] no number { $stock ->
        [whole] is
       *[remaining] is still
    }
   *[other] only { AND($faces, after: "s") } { $stock ->
        [whole] are
       *[remaining] are still
    }
} plentiful enough for { OR($regions) }
too-few-for-both = { helper-besides }too few { $face }s { helper-are-left } for both cells of { $region }
extreme-halves = { helper-besides }{ $without ->
    [none] { "" }
   *[other] with one { $without } fewer,{ " " }
}the { $are_highest ->
    [true] highest
   *[false] lowest
} { $skips ->
    [true] usable{ " " }
   *[false] { "" }
}{ $stock ->
    [whole] { "" }
   *[remaining] unclaimed{ " " }
}{ COUNT($faces) ->
    [1] half is a
   *[other] halves are
} { AND($faces) }
take-all = { AND($cells) } { COUNT($cells) ->
    [1] takes
   *[other] take
} all the { AND($faces, after: "s") }
take-rest = { $region } takes every unclaimed { $face }
need-too-many = { AND($cells) } would need more { AND($faces, after: "s") } than there are
fit-only = only { AND($cells) } can take the tray's { $face }s
too-few-cells = too few cells could take the tray's { $face }s
cannot-share = { helper-besides }too few halves { helper-are-left } for { COUNT($regions) ->
    [2] { AND($regions) }
   *[other] two of { AND($regions) }
} to share a number
one-each = they take { AND($faces, after: "s") }, in some order
leave-too-few = that leaves { COUNT($regions) ->
    [0] no { OR($faces, after: "s") } for other cells
   *[other] too few { OR($faces, after: "s") } for { OR($regions) }
}
too-few-numbers = { AND($faces, after: "s") } cannot fill them all
leftover-pips = { $totals ->
    [0] the tray has { $tray } pips, and no exact total needs any
   *[other] the exact totals need { $totals } of the tray's { $tray } pips, which leaves { $leftover } for the other cells
}
others-hold = { COUNT($shares) ->
    [0] { $total } of those go elsewhere
   *[other] { $total } of those are taken ({ JOIN($shares, with: ", ") })
}
region-gets = { $region } gets { $total }
leftover-fails = those cells cannot total { $leftover }


## Pips: dominoes and pairs

helper-no-domino = { $among ->
    [remaining] no unclaimed domino
    [others] no other domino
   *[tray] no domino
}
helper-there = { $cells ->
    [none] them
   *[other] { $cells }
}
paired = { JOIN($pairs, with: ", then ") }
not-paired = { $cell } cannot pair with { OR($neighbours) }
not-filled = one domino cannot fill { $region }
none-inside = no domino lies wholly inside { $region }
one-domino-covers = one domino covers { $cells }
covers = { $domino ->
    [none] it
   *[other] { $domino }
} covers { helper-there }
lies = { $domino } lies { $orientation }
does-not-lie = { $domino } does not lie { $orientation }
excluded = { AND($dominoes) } { COUNT($dominoes) ->
    [1] is
   *[other] are
} { $needed ->
    [true] taken
   *[false] ruled out there
}
only-fits = { $among ->
    [remaining] of those unclaimed, only
    [others] of the rest, only
   *[tray] only
} { $domino } { $test }
none-fits = { helper-no-domino } { $test }
only-covers = only { OR($dominoes) } can cover { $cell }
only-suits = { $cell ->
    [none] { $count ->
        [one] it suits only one neighbour
       *[other] only { $domino } suits a neighbour
    }
   *[other] only { $domino } suits a neighbour of { $cell }
}: { $neighbour }
needed-for = { $domino } is needed for { $cell }, where no other domino fits
must-cover = { $domino } fits only where it covers { $cell }{ COUNT($not_with) ->
    [0] { "" }
   *[other] , and not { OR($not_with) }
}
none-suits = its neighbours { $count ->
    [1] do not allow that
    [2] allow neither
   *[other] allow none of those
}
fits-only = { $domino } fits only on { JOIN($places, with: ", and on ") }
last-domino = only { $domino } is left
gives = { $domino } gives { $cell } { helper-any-face }
pairs-with-face = { $cell } pairs with { FIRST($partners) ->
    [8] an
   *[other] a
} { OR($partners) }, which comes only with { helper-any-face }
nothing-brings = { $test ->
    [none] { helper-no-domino } fits with { helper-any-face } on { $cell }
   *[other] { helper-no-domino } with { helper-any-face } for { $cell } { $test }
}
strands = a domino on { $pair } would strand { $cell }
cuts-off = a domino on { $pair } would cut off { $count_word } cells, an odd number
crowds = a domino on { $pair } would leave { AND($cells) } only { $neighbours_word } { $neighbours ->
    [one] neighbour
   *[other] neighbours
} between them


## Pips: conflicts

no-partner = { $cell } has no neighbour left to pair with
no-face = no number is left for { $cell }
uncoverable = nothing can cover { helper-there }
no-place = { $copies ->
    [one] { $domino } fits nowhere
   *[other] the { $copies_word } { $domino }s have too few places
}
would-hold = { $region } would hold { $first ->
    [8] an
   *[other] a
} { $first } and { $second ->
    [8] an
   *[other] a
} { $second }
would-total = { $region } would total { $total }
would-get = { $region } would get { helper-any-face }
clue-fails = the numbers left cannot satisfy { $region }


## Pips: mistakes

stays = { $fault } stays there
with-fault = with { $fault } there, { $consequence }
overlap = { $first } and { $second } overlap on { $cell }
overlaps-another = { $fault } overlaps another domino
off-board = { $fault } is not on the board
split = { $fault } is not on two cells that touch


## Pips: nudges and moves

look-at = look at { $place }{ $argument ->
    [tray-total] , and at the highest and lowest halves in the tray
    [leftover] , and add up the pips in the tray
    [scarce-number] , and count each number in the tray
    [used-up] , and count each number in the tray
    [only-cells] , and count each number in the tray
    [share-out] , and count each number in the tray
    [one-place] , and for a domino with few places to go
    [reserved-domino] , and for a domino that it needs
    [one-partner] , and at which cells can pair up
    [parity] , and at which cells can pair up
    [what-if] , and try out one possibility
   *[other] { "" }
}
lay = lay { $domino } { $orientation }
take-back = take back { AND($faults) }
rub-out = rub out { AND($faults) }


## Captions

caption-pipes = Pipes { $size }{ $grid ->
    [square] { "" }
   *[other] { " " }{ $grid }
}{ $wraps ->
    [true] { " " }wrapped
   *[false] { "" }
}
caption-pips = Pips { $dominoes } { $dominoes ->
    [one] domino
   *[other] dominoes
}
# $level is easy, medium, hard, expert or none.
level = { $level ->
    [none] ungraded
   *[other] { $level }
}
level-and-slot = our level { $level } (the Times say { $slot })


## Walkthrough pictures

picture-move = Move { $number }
picture-move-continued = Move { $number }, continued
picture-key-pipes = The move is orange, and the tiles that it rests on are yellow. Blue pipes are settled; grey ones may still turn. Cells are (row,column).
picture-key-pips = The new domino is orange, on the board and in the tray. The empty cells that its reasons use are ringed. A free cell has no clue. Cells are (row,column).


## Books

book-title = { $kinds ->
    [pipes] Pipes
    [pips] Pips
   *[both] Pipes and Pips
}
book-count = { $count } { $count ->
    [one] puzzle
   *[other] puzzles
}
book-contents = Contents
book-puzzles = Puzzles
book-answers = Answers
book-section = { $kind ->
    [pipes] Pipes
   *[pips] Pips
}: { $level }
book-one-puzzle = puzzle { $number }
book-puzzle-range = puzzles { $first } to { $last }
book-puzzle-page = page { $page }
book-answer-page = answer p. { $page }
book-short-page = p. { $page }
book-no-solution = No solution is known.
book-rules = The rules of { $kind ->
    [pipes] Pipes
   *[pips] Pips
}
book-example = A worked example
book-tips = Tips for { $kind ->
    [pipes] Pipes
   *[pips] Pips
}
book-blurb-kind = { $kind ->
    [pipes] Pipes: draw each pipe the right way round, until all of them join into one network with no loop.
   *[pips] Pips: fit the dominoes into the grid, so that every region keeps its rule.
} { $count ->
    [one] There is one puzzle to solve.
   *[other] There are { $count } puzzles to solve.
}
book-blurb-unique = Every puzzle has exactly one solution.
book-blurb-answers = The answers are at the back.

tip-border = Start at the border, and work from the pipes that you have drawn. Count the ways that a shape can still lie.
tip-two-ends = Two ends never join, for the pair would be cut off.
tip-loop = If two cells are already joined, no second route may join them.
tip-island = Every group of pipes needs a way out to the rest.
tip-pipes-what-if = When nothing is forced, suppose one way, and follow it until something breaks.
tip-region = Look for a total that is very high or very low. Few numbers can make it.
tip-domino = Look at the dominoes too. An unusual one may fit in only one place.
tip-tray = Count the halves in the tray. A region can use only the numbers that are there.
tip-pips-what-if = When nothing is forced, suppose a number or a pair, and follow it until something breaks.

rules-pipes-goal = Draw pipes from dot to dot, so that all the cells join into one network. Every pipe must meet a pipe in the next cell, and there may be no loop.
rules-pipes-signs = The small sign in the corner of a cell is the shape of its pipes. Draw that shape from the dot in the middle to the sides of the cell, turned whichever way fits. A sign with a knob is an end, which has one pipe. A straight or a corner has two, and a tee has three. No pipe crosses a heavy line.
rules-pipes-other-grids = On a grid that is not of squares, a sign may have more arms, one for each pipe, and the angles between them matter too. A shape may be turned, but never mirrored.
rules-pipes-cubes = On the grid of cubes, a cell counts as a square that is seen at a slant. So a corner may go to any two sides that meet, at the narrow angle or the wide one.
rules-pipes-holes = A place with no dot is a hole, and no pipe enters it.
rules-pipes-wrap = A dashed border wraps round. A pipe may leave through it, and then comes back in on the far side of the board, at the same letter or number. With no border to start from, look for ends that are neighbours. No pipe joins them, since the pair would be cut off from the rest.
rules-pipes-example = Here is a small puzzle, solved move by move. Cells are named (row,column), from 0. The newest pipes are drawn heavily, and a cell is settled once its pipes are drawn.
rules-pips-goal = Cover the board with the dominoes in the tray below it, using each once. Write a domino's two numbers in two cells side by side, ring the pair, and cross the domino off. It may lie any way round, and across two regions.
rules-pips-clues = Heavy lines mark out the regions, and the clue in the corner of each is its rule. A number is the total of the region; <5 and >5 mean a total below or above 5. With = all its cells have the same number, and with ≠ no two do. A cell marked * is free: it has no rule. A hatched place is a hole, and stays empty.
rules-pips-split-regions = Clues that end in the same letter belong to one region, which is in several pieces.
rules-pips-example = Here is a small puzzle, solved move by move. A region is named by its clue.


## The player: buttons and labels
## In a `page-` message each argument is finished text, so it cannot select a plural.

page-undo = Undo
page-redo = Redo
page-reset = Reset
page-rules = Rules and settings
page-previous = Previous puzzle
page-next = Next puzzle
page-earlier = Previous reason
page-later = Next reason
page-zoom-in = Zoom in
page-zoom-out = Zoom out
page-dismiss = Put the hint away

# The next nine share one row on a phone, so each should have at most eight letters.
page-lock = Lock
page-mark = Mark
page-turn = Turn
page-flip = Flip
page-check = Check
page-hint = Hint
page-why = Why?
page-show-move = Move
page-do-it = Do it

page-continue = Next puzzle
page-results = Save results
page-export = Save results
page-play = Play
page-light-theme = Light theme
page-dark-theme = Dark theme
page-time = Time
page-board = Board
page-tray = Tray
page-puzzles = Puzzles
page-nth-puzzle = { $number } of { $count }
page-tally = { $solved }/{ $count } solved
page-puzzle-new = Puzzle { $number }
page-puzzle-begun = Puzzle { $number }, begun
page-puzzle-solved = Puzzle { $number }, solved


## The player: messages

page-goal-pipes = Turn the tiles until every pipe is joined to the source, the large disc, with no loop.
page-goal-pips = Cover the board with the dominoes, so that every region keeps its rule.
page-solved-in = Solved in { $time }!
page-score = Hints: { $hints } · Moves: { $moves } (par { $par })
page-first-solve = Your first solve took { $time }.
page-not-scrambled = Solved already: this board is not scrambled.
page-was-reset = The board is as it began. Undo brings your work back.
page-not-saving = This browser is not saving your progress.
page-locked-touch = That tile is locked. Hold a finger on it to unlock it.
page-locked-mouse = That tile is locked. Right-click it, or press L, to unlock it.
page-lock-is-on = Lock is on: choose tiles to lock or unlock. Switch it off to turn them again.
page-mark-is-on = Mark is on: choose an edge once to block it, and again to note a pipe there. Switch it off to turn tiles again.
page-problem-loop = The dotted pipes at { $cell } close a loop.
page-problem-island = The dotted pipes at { $cell } are sealed off from the rest.
page-choose-domino = Choose a domino in the tray first.
page-no-room = A domino has no room there.
page-pushed-off = Back in the tray: { $dominoes }.
page-laid-domino = { $domino } is selected. Turn it, flip it or drag it, or choose its place in the tray to take it back.
page-full-but-wrong = The board is full, but not solved yet.


## The player: failures

page-needs-script = This puzzle needs JavaScript. It is switched off, or this site's Content Security Policy blocks scripts inside a page, or the browser is older than Chrome 115, Firefox 119 or Safari 16.4.
page-no-decompression = This browser cannot unpack the hints, as it has no DecompressionStream. A newer one can.
page-no-engine = The solver could not start. You may be offline, or this site's Content Security Policy may not allow WebAssembly.
page-unsolvable = This puzzle has no solution.
page-out-of-budget = The solver gave up: this position is too hard for it.
page-not-loaded = The puzzles could not be loaded from { $address } (HTTP { $status }).
page-no-puzzles = There are no puzzles here.
page-too-large = A player holds up to { $puzzles } puzzles, of up to { $side } tiles a side.
page-failed = Something went wrong: { $cause }


## The player: Check, and the hints that it words by itself

page-waiting = Thinking…
page-check-right-pipes = No mistakes: every tile that you have turned or locked is right.
page-check-right-pips = No mistakes: every domino that you have laid is right.
page-check-partial = No mistake was found. This puzzle may have many solutions, so not everything could be checked.
page-check-wrong = Mistakes: { $count }, marked ✗ at { $cells }
page-check-clash = No solution has all of your moves together. Look at the dashed cells: { $cells }
page-no-more-hints = There are no more hints for this puzzle.
page-one-of-many = This follows one solution, and yours may be another.
page-already-right = It lies right already: lock it to go on.
page-displaces = That moves { $dominoes }.
page-look-at = Look at { $cell }.
page-check-row = Look for a mistake in row { $row }.
page-in-no-solution = The puzzle cannot be finished with the dashed cells as they are.
page-not-together = No solution has all of your moves together.
page-set-tile = Set the tile at { $cell } to point { $directions }.
page-unlock-one = Unlock the tile at { $cell }.
page-unlock-several = Unlock the { $count } locked tiles that are marked ✗.
page-points-at-wall = The tile at { $cell } points at a wall.
page-points-out = The tile at { $cell } points where there is no tile.
page-points-at-no-pipe = The tile at { $cell } points at the settled tile at { $neighbour }, which has no pipe for it.
page-misses-pipe = The tile at { $cell } misses the pipe from the settled tile at { $neighbour }.
page-lay = Lay { $domino } with { $first } on { $cell } and { $second } on { $other }.
page-take-back = Take back { $dominoes }.
page-take-back-many = Take back the { $count } dominoes that are marked ✗.
page-swap-ends = Flip { $dominoes }.
page-one-neighbour = { $cell } has one empty neighbour to pair with. Only one domino fits there, and only one way round.
page-one-cover = There is only one way to cover { $cell }. Any other breaks a clue, puts one out of reach, or leaves cells that cannot pair up.
page-one-place = { $domino } has only one place left. Anywhere else it breaks a clue, puts one out of reach, or leaves cells that cannot pair up.
page-region-name = Region { $clue }
page-region-name-at = Region { $clue } at { $cell }
page-region-differs = { $region } holds different numbers.
page-region-repeats = { $region } holds a number twice.
page-region-too-high = { $region } already comes to { $number }.
page-region-too-low = { $region } comes to only { $number }.
page-region-at-least = { $region } comes to at least { $number }, even with the lowest numbers in the tray.
page-region-at-most = { $region } comes to at most { $number }, even with the highest numbers in the tray.
page-region-lacks = { $region } needs { $number } on every cell, and the tray has too few.
page-stranded-cell = { $cell } has no neighbour left to pair with.
page-stranded-cells = The { $count } empty cells around { $cell } are cut off, and dominoes cannot cover an odd number.


## The player: for screen readers

page-cell = Row { $row }, column { $column }: { $contents }
page-tile-points = points { $directions }
page-tile-closed = no way { $directions }
page-tile-marked-pipe = pipe marked { $directions }
page-tile-marked-blocked = marked as blocked { $directions }
page-tile-locked = locked
page-tile-source = the source
page-tile-lit = joined to the source
page-tile-looped = on a loop
page-tile-sealed = sealed off
page-cell-empty = empty
page-cell-covered = { $face }, paired with { $partner }
page-cell-free = no rule
page-region = region { $clue } on { $cells } has { $faces }, { $status }
page-no-faces = nothing yet
page-region-open = unfinished
page-region-holds = right
page-region-broken = broken
page-clue-sum = total { $target }
page-clue-less = less than { $target }
page-clue-greater = more than { $target }
page-clue-equals = all equal
page-clue-unequal = all different
page-domino-in-tray = Domino { $first } { $second }, in the tray, its { $second } pointing { $direction }
page-domino-on-board = Domino { $first } { $second }, laid with { $first } on { $cell } and { $second } on { $other }


## The player: help

page-help-title-pipes = How to play Pipes
page-help-title-pips = How to play Pips
page-example-pipes = Six scrambled tiles, and the same tiles turned into one network
page-example-pips = Two dominoes laid so that one region totals 5, and the other shows 2 twice
page-help-pipes = Turn the tiles so that all the pipes join into one network, with no open pipe and no loop. Water fills what is joined to the source. A loop or a sealed-off group that you make is dotted.
page-help-wrap = The dashed border wraps: a pipe that leaves on one side comes in on the other. The faded tiles are copies of those that it meets, and you can turn them too.
page-help-walls = No pipe may cross a thick bar: that is a wall.
page-help-pips = Cover the board with all the dominoes, so that each region keeps the rule on its badge. A domino may lie across two regions. A plain cell has no rule.
page-help-clues = 5 means that the region's pips add up to 5, and <5 or >5 that they add up to less or more. With = its cells all show the same number, and with ≠ they all differ.
page-help-pipes-touch = Tap a tile to turn it. Hold it to lock it once you are sure.
page-help-pipes-mouse = Click a tile to turn it, or Shift-click to turn it back. Right-click to lock it once you are sure.
page-help-marks = With Mark on, choose an edge to note that it is blocked (a bar) or has a pipe (a ring).
page-help-dominoes = Drag a domino on or off the board, or choose it and then a cell. Turn and Flip act on the domino with the thick rim.
page-help-zoom-touch = Drag to move the board, and pinch to zoom.
page-help-zoom-mouse = Drag or scroll to move the board. Scroll with Ctrl held to zoom.
page-help-hints = Hint first says where to look, then why, and then what to do. It counts (row,column) from 0. Check marks your mistakes with ✗.
page-help-settled = A hint calls a tile settled if it lies right, and you have turned it, locked it or joined it up.
page-keys-pipes = Keys: the arrows move. Space turns, and Shift+Space turns back. L locks. 1 to 8 mark the edges, clockwise from the top.
page-keys-pips = Keys: the arrows move. N and Shift+N choose a domino, R turns it, and F flips it. Space lays it, or selects a laid one. Delete takes one back.
page-keys-hints = H gives a hint and goes on with it, comma and full stop go through its reasons, and Esc puts it away. C checks.
page-keys-others = Ctrl+Z undoes, and Ctrl+Shift+Z redoes. + and − zoom. [ and ] go to another puzzle.


## The daily site

page-site-title = Daily puzzles
page-site-today = Today
page-site-archive = Archive
page-site-endless = Endless
page-site-progress = Progress
page-site-no-day = There is no puzzle for this day.
page-site-solved = { $solved } of { $count } solved
page-site-streak = Streak: { $days }
page-site-record = Longest streak: { $longest }. Puzzles solved: { $solved }.
page-site-streak-rule = A day adds to your streak if you solve one of its puzzles while they are the newest.
page-site-share = Share
page-site-share-result = Solved in { $time } · Hints: { $hints }
page-site-copied = Copied. Paste it anywhere.
page-site-close = Close
page-site-kind = Puzzle
page-site-level = Level
page-site-new = New
page-site-making = Making a puzzle…
page-site-keeping = Your progress is only in this browser, and Safari may clear it after a week without a visit. Export it to keep a copy, or to take it to another device.
page-site-export = Export progress
page-site-import = Import progress
page-site-imported = Your progress was imported.
page-site-not-progress = That is not a file of exported progress.
