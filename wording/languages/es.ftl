### Spanish. This translation was written by a language model, and no native speaker has reviewed it.
###
### Every name of a tile, a cell or a region is feminine, so "de" and "a" never contract before one.

locale = es


## Lists and numbers

list-and = y
list-or = o

number-word = { $number ->
    [0] ninguna
    [1] una
    [2] dos
    [3] tres
    [4] cuatro
    [5] cinco
    [6] seis
    [7] siete
    [8] ocho
    [9] nueve
    [10] diez
    [11] once
    [12] doce
   *[other] { $number }
}

helper-cells = { $more ->
    [0] { AND($cells) }
   *[other] { JOIN($cells, with: ", ") } y { $more } más
}


## Sentences

sentence = { $link ->
    [so] por tanto,{ " " }
    [likewise] como antes,{ " " }
   *[none] { "" }
}{ COUNT($because) ->
    [0] { $conclusion }
   *[other] { JOIN($because, with: ", y ") }{ $conclusion ->
        [none] { "" }
       *[other] , así que { $conclusion }
    }
}.

suppose = { $within ->
    [none] supón
   *[other] dentro del caso { $within }, supón
} que { $supposition }{ $case ->
    [none] { "" }
   *[other] , y llámalo caso { $case }
}
fails = { $case ->
    [none] eso es imposible
   *[other] el caso { $case } es imposible
}
in-case = en el caso { $case }, { $outcome }
several-solutions = el puzle tiene varias soluciones, y esta jugada lleva a una
search-proves = esto solo lo demuestra una búsqueda, con demasiados casos para contarlos
others-wrong = { $count ->
    [one] hay otro error además de este
   *[other] hay otros { $count_word } errores además de este
}
check-row = hay algo mal en la fila { $row }
solved = el puzle está resuelto


## Pipes: names

helper-shape = { $shape ->
    [hole] casilla hueca
    [end] punta
    [straight] recta
    [corner] esquina
    [tee] te
    [cross] cruz
    [bend] curva
    [sharp-bend] curva cerrada
    [wide-bend] curva abierta
    [fork] horquilla
   *[junction] unión
}
helper-compass = { $side ->
    [east] este
    [north-east] noreste
    [north] norte
    [north-west] noroeste
    [west] oeste
    [south-west] suroeste
    [south] sur
   *[south-east] sureste
}

direction = { $side ->
    [up] arriba
    [down] abajo
    [left] a la izquierda
    [right] a la derecha
   *[other] al { helper-compass }
}
place = { $side ->
    [up] encima
    [down] debajo
    [left] a su izquierda
    [right] a su derecha
   *[other] al { helper-compass }
}{ $across_edge ->
    [true] { " " }(al otro lado del borde)
   *[false] { "" }
}

tile-at = la { helper-shape } de { $cell }
same-tile = esta { helper-shape }
neighbour-tile = la { helper-shape } { $settled ->
    [true] fijada que tiene
   *[false] que tiene
} { $place }


## Pipes: what limits a tile

helper-barrier = { $barrier ->
    [border] el borde
    [wall] un muro
    [hole] un hueco
   *[itself] su propio lado opuesto
}
helper-barriers = { $barrier ->
    [wall] muros
    [hole] huecos
   *[other] { helper-barrier }
}
barred = tiene { COUNT($places) ->
    [1] { helper-barrier }
   *[other] { helper-barriers }
} { AND($places) }
must-meet = debe unirse con { AND($neighbours) }
gets-no-pipe = no recibe tubo { COUNT($neighbours) ->
    [1] de { FIRST($neighbours) }
   *[other] ni de { JOIN($neighbours, with: " ni de ") }
}
beside-ends = quedaría aislada si se uniera a la punta que tiene { OR($places) }
not-all-of = no puede apuntar { AND($directions) }{ COUNT($directions) ->
    [1] { "" }
   *[other] { " " }a la vez
}


## Pipes: statements

helper-tile = { $tile ->
    [none] { "" }
   *[other] { $tile }{ " " }
}
constrained = { $tile } { JOIN($constraints, with: ", y ") }
must-point = { helper-tile }debe { $has_more_pipes ->
    [true] tener tubos que apunten
   *[false] apuntar
} { AND($directions) }{ COUNT($not) ->
    [0] { "" }
   *[other] , y no { JOIN($not, with: " ni ") }
}
cannot-point = { helper-tile }no puede apuntar { JOIN($directions, with: " ni ") }
points = { $tile } apunta { AND($directions) }
one-way-left = { helper-tile }solo admite una posición
no-way-left = { helper-tile }no admite ninguna posición
points-at-barrier = { $tile } choca con { helper-barrier } { $place }
misses-pipe = { $tile } no recibe el tubo de { $neighbour }
points-at-gap = { $tile } apunta a { $neighbour }, que no tiene tubo para ella
joins-end = { $tile } se une a { $neighbour }, y las dos quedan aisladas
loop-closes = { COUNT($cells) ->
    [0] se cierra un bucle largo en { $at }
   *[other] se cierra un bucle por { $at }, { helper-cells }
}
sealed-off = { COUNT($cells) ->
    [0] un grupo grande que incluye { $at } queda aislado del resto
   *[other] { $count_word } piezas quedan aisladas del resto: { $at }, { helper-cells }
}
would-loop = { $exclusion }, porque cerraría { COUNT($cells) ->
    [0] un bucle largo
   *[other] un bucle por { helper-cells }
}
would-seal = { $exclusion }, porque { COUNT($cells) ->
    [0] aislaría del resto un grupo grande
   *[other] quedaría aislada con { helper-cells }
}
symmetric = { $count ->
    [one] { $tile } queda igual
   *[other] algunas piezas quedan igual
} con cualquier giro
no-such-rotation = ningún giro de { $tile } da la forma que tienes ahí
stays-set = { $tile } se queda como la tienes
with-tile-set = con { $tile } puesta así, { $consequence }
next-tiles = siguen estas piezas, cada una fijada solo por sus lados: { helper-cells }


## Pipes: nudges and moves

look-at-tile = mira { $tile }
set-tile = coloca { $tile } de modo que apunte { AND($directions) }
draw-tile = dibuja { $tile } de modo que apunte { AND($directions) }
leave-tile = deja { $tile } como está
leave-tiles = deja como están las piezas de { helper-cells }
unlock-tile = desbloquea { $tile }, que está mal
unlock-tiles = desbloquea las piezas de { helper-cells }, que están mal


## Pips: names

helper-qualifier = { $qualifier ->
    [top] superior
    [bottom] inferior
    [left] izquierda
    [right] derecha
    [top-left] superior izquierda
    [top-right] superior derecha
    [bottom-left] inferior izquierda
    [bottom-right] inferior derecha
    [middle] central
    [at] de { $cell }
   *[empty] vacía
}

region = la región { $clue }{ $qualifier ->
    [none] { "" }
    [size] { " " }de { $size_word } { $size ->
        [one] casilla
       *[other] casillas
    }
   *[other] { " " }{ helper-qualifier }
}
lettered-region = la región { $letter } ({ $rule ->
    [sum] suma { $target }
    [less] suma menos de { $target }
    [greater] suma más de { $target }
    [equals] todos iguales
   *[unequal] todos distintos
}){ $cell ->
    [none] { "" }
   *[other] { " " }de { $cell }
}
rest = la parte vacía de { $region }
cell = { $cell }
cells = { AND($cells) }
free-cell = la casilla libre{ $qualifier ->
    [none] { "" }
   *[other] { " " }{ helper-qualifier }
}
cell-of-region = { $region ->
    [none] su casilla { helper-qualifier }
   *[other] la casilla { helper-qualifier } de { $region }
}
neighbour = { $clue ->
    [none] la casilla
   *[other] la región { $clue }
} { $heading ->
    [up] de arriba
    [down] de abajo
    [left] de su izquierda
   *[right] de su derecha
}


## Pips: numbers and totals

helper-any-face = { OR($faces, before: "un ") }
helper-no-face = { OR($faces, word: "ni") }

one-of = { helper-any-face }
face-at-least = un { $face } o más
face-at-most = un { $face } o menos
none-of = algo distinto de { AND($faces) }

exactly = { $pips }
at-least = { $pips } o más
at-most = { $pips } o menos
between = entre { $least } y { $most }


## Pips: what a domino must be

has = tiene { $half }
has-both = tiene { $first } junto con { $second }
has-twice = tiene { $half } en ambas mitades
other-half = tiene { $half } en la otra mitad
double = es doble{ $half ->
    [none] { "" }
   *[other] { " " }con { $half }
}
not-double = tiene dos números distintos
totals = suma lo necesario ({ $total })
all-tests = { AND($tests) }


## Pips: parts of statements

cells-need = { $limit } en { COUNT($cells) ->
    [0] cada casilla vacía
   *[other] { AND($cells) }
}
share = { $pips } en { $region }
partners = { $cell } { $is_first ->
    [true] debe compartir ficha con
   *[false] con
} { $neighbour }
written = el { $face } de { $cell }
placed-domino = { $domino }

lies-on = en { $cells }
lies-filling = en { $region }{ $face ->
    [none] { "" }
   *[other] , con el { $face } { $is_upright ->
        [true] arriba
       *[false] a la izquierda
    }
}
lies-beside = con el { $face } en { $cell } y el { $other_face } { $heading ->
    [up] encima
    [down] debajo
    [left] a la izquierda
   *[right] a la derecha
}
lies-on-cells = { $region ->
    [none] { "" }
   *[other] en { $region },{ " " }
}con el { $face } en { $cell } y el { $other_face } en { $other_cell }


## Pips: cells and clues

shows = { AND($cells) } { COUNT($cells) ->
    [1] lleva
   *[other] llevan cada una
} { $limit }
avoids = { $cell } no lleva un { helper-no-face }
region-holds = { $region ->
    [none] todas sus casillas llevan
   *[other] todas las casillas de { $region } llevan
} un { OR($faces) }
region-avoids = { $region } no lleva ningún { helper-no-face }
each-cell = { COUNT($regions) ->
    [0] cada casilla vacía
   *[other] cada casilla de { AND($regions) }
} lleva { $limit }
still-needs = { $region } aún debe sumar { $total }
already-has = { $region } ya tiene { AND($faces, before: "un ") }
no-other-cell = ninguna otra casilla de { $region } lleva un { helper-no-face }
region-needs = { $region } necesita { JOIN($needs, with: ", y ") }
region-refuses = { $region } no admite un { helper-no-face }{ COUNT($cells) ->
    [0] { "" }
   *[other] { " " }en { JOIN($cells, with: " ni en ") }
}
refused = { helper-any-face } { $why ->
    [too-big] es demasiado alto para { AND($regions) }
    [too-small] es demasiado bajo para { AND($regions) }
    [mismatch] no coincide con { JOIN($regions, with: " ni con ") }
   *[repeat] ya está en { AND($regions) }
}
not-inside = { AND($dominoes) } no { COUNT($dominoes) ->
    [1] cabe entera
   *[other] caben enteras
} en { JOIN($regions, with: " ni en ") }


## Pips: counting the tray

helper-besides = { $stock ->
    [whole] { "" }
   *[remaining] sin contar lo que hace falta en { COUNT($besides) ->
        [0] otras casillas
       *[other] { AND($besides) }
    },{ " " }
}
tray-lacks = en la bandeja no hay ningún { helper-no-face }
too-few-for = { helper-besides }no hay bastantes mitades con { helper-no-face } para { JOIN($regions, with: " ni para ") }
plentiful = { helper-besides }{ COUNT($faces) ->
    [0] de ningún número
   *[other] solo { AND($faces, before: "del ") }
} hay bastantes mitades para { OR($regions) }
too-few-for-both = { helper-besides }no hay bastantes mitades con { $face } para las dos casillas de { $region }
extreme-halves = { helper-besides }{ $without ->
    [none] { "" }
   *[other] con un { $without } menos,{ " " }
}{ COUNT($faces) ->
    [1] la mitad { $skips ->
        [true] utilizable más
       *[false] más
    } { $are_highest ->
        [true] alta
       *[false] baja
    } es un
   *[other] las mitades { $skips ->
        [true] utilizables más
       *[false] más
    } { $are_highest ->
        [true] altas
       *[false] bajas
    } son
} { AND($faces) }
take-all = { AND($cells) } { COUNT($cells) ->
    [1] usa
   *[other] usan
} todas las mitades con { OR($faces) }
take-rest = { $region } usa todas las mitades con { $face } que quedan
need-too-many = { AND($cells) } { COUNT($cells) ->
    [1] necesitaría
   *[other] necesitarían
} más mitades con { OR($faces) } de las que hay
fit-only = las mitades con { $face } solo caben en { AND($cells) }
too-few-cells = no habría bastantes casillas para las mitades con { $face }
cannot-share = { helper-besides }no hay bastantes mitades para que { COUNT($regions) ->
    [2] { AND($regions) }
   *[other] dos de entre { AND($regions) }
} lleven el mismo número
one-each = se reparten { AND($faces, before: "el ") }
leave-too-few = { COUNT($regions) ->
    [0] no queda ningún { helper-no-face } para las demás casillas
   *[other] no quedan bastantes mitades con { helper-no-face } para { JOIN($regions, with: " ni para ") }
}
too-few-numbers = { AND($faces, before: "el ") } no bastan para llenarlas todas
leftover-pips = { $totals ->
    [0] la bandeja tiene { $tray } puntos, y ninguna suma exacta los necesita
   *[other] las sumas exactas necesitan { $totals } de los { $tray } puntos de la bandeja, y quedan { $leftover } para las demás casillas
}
others-hold = de esos puntos, { $total } { COUNT($shares) ->
    [0] van a otras regiones
   *[other] están ocupados ({ JOIN($shares, with: ", ") })
}
region-gets = { $region } recibe { $total }
leftover-fails = esas casillas no pueden sumar { $leftover }


## Pips: dominoes and pairs

helper-no-domino = { $among ->
    [remaining] ninguna ficha sin asignar
    [others] ninguna otra ficha
   *[tray] ninguna ficha
}
helper-there = { $cells ->
    [none] esas casillas
   *[other] { $cells }
}
paired = { JOIN($pairs, with: ", luego ") }
not-paired = { $cell } no puede compartir ficha con { JOIN($neighbours, with: " ni con ") }
not-filled = una sola ficha no puede llenar { $region }
none-inside = ninguna ficha cabe entera en { $region }
one-domino-covers = una sola ficha cubre { $cells }
covers = { $domino ->
    [none] cubre
   *[other] { $domino } cubre
} { helper-there }
lies = { $domino } va { $orientation }
does-not-lie = { $domino } no va { $orientation }
excluded = { AND($dominoes) } { COUNT($dominoes) ->
    [1] { $needed ->
        [true] ya está ocupada
       *[false] está descartada ahí
    }
   *[other] { $needed ->
        [true] ya están ocupadas
       *[false] están descartadas ahí
    }
}
only-fits = { $among ->
    [remaining] de las fichas sin asignar, solo
    [others] de las demás, solo
   *[tray] solo
} { $domino } { $test }
none-fits = { helper-no-domino } { $test }
only-covers = solo { OR($dominoes) } puede cubrir { $cell }
only-suits = { $cell ->
    [none] { $count ->
        [one] solo encaja con una vecina
       *[other] solo { $domino } encaja con una vecina
    }
   *[other] solo { $domino } encaja con una vecina de { $cell }
}: { $neighbour }
needed-for = { $domino } hace falta en { $cell }, donde no cabe ninguna otra ficha
must-cover = { $domino } solo cabe si cubre { $cell }{ COUNT($not_with) ->
    [0] { "" }
   *[other] , y no { JOIN($not_with, with: " ni ") }
}
none-suits = sus vecinas no admiten { $count ->
    [one] esa ficha
   *[other] ninguna de esas fichas
}
fits-only = { $domino } solo cabe en { JOIN($places, with: ", y en ") }
last-domino = solo queda { $domino }
gives = { $domino } pone { helper-any-face } en { $cell }
pairs-with-face = { $cell } comparte ficha con un { OR($partners) }, que solo va con { helper-any-face }
nothing-brings = { $test ->
    [none] { helper-no-domino } encaja con { helper-any-face } en { $cell }
   *[other] { helper-no-domino } con { helper-any-face } para { $cell } { $test }
}
strands = una ficha en { $pair } dejaría aislada { $cell }
cuts-off = una ficha en { $pair } aislaría { $count_word } casillas, un número impar
crowds = una ficha en { $pair } dejaría a { AND($cells) } con solo { $neighbours_word } { $neighbours ->
    [one] vecina
   *[other] vecinas
} entre todas


## Pips: conflicts

no-partner = a { $cell } no le queda ninguna vecina con la que compartir ficha
no-face = no queda ningún número para { $cell }
uncoverable = ninguna ficha puede cubrir { helper-there }
no-place = { $copies ->
    [one] { $domino } no cabe en ningún sitio
   *[other] no hay sitio para las { $copies_word } fichas { $domino }
}
would-hold = { $region } tendría un { $first } y un { $second }
would-total = { $region } sumaría { $total }
would-get = { $region } recibiría { helper-any-face }
clue-fails = los números que quedan no pueden cumplir { $region }


## Pips: mistakes

stays = { $fault } se queda ahí
with-fault = con { $fault } ahí, { $consequence }
overlap = { $first } y { $second } se solapan en { $cell }
overlaps-another = { $fault } se solapa con otra ficha
off-board = { $fault } no está en el tablero
split = { $fault } no está sobre dos casillas contiguas


## Pips: nudges and moves

look-at = mira { $place }{ $argument ->
    [tray-total] , y las mitades más altas y más bajas de la bandeja
    [leftover] , y suma los puntos de la bandeja
    [scarce-number] , y cuenta cada número de la bandeja
    [used-up] , y cuenta cada número de la bandeja
    [only-cells] , y cuenta cada número de la bandeja
    [share-out] , y cuenta cada número de la bandeja
    [one-place] , y busca una ficha que quepa en pocos sitios
    [reserved-domino] , y busca una ficha que necesite
    [one-partner] , y cómo pueden emparejarse las casillas
    [parity] , y cómo pueden emparejarse las casillas
    [what-if] , y prueba una posibilidad
   *[other] { "" }
}
lay = coloca { $domino } { $orientation }
take-back = retira { AND($faults) }
rub-out = borra { AND($faults) }


## Captions

caption-pipes = Pipes { $size }{ $grid ->
    [square] { "" }
   *[other] { " " }{ $grid }
}{ $wraps ->
    [true] { " " }sin bordes
   *[false] { "" }
}
caption-pips = Pips, { $dominoes } { $dominoes ->
    [one] ficha
   *[other] fichas
}
level = { $level ->
    [easy] fácil
    [medium] medio
    [hard] difícil
    [expert] experto
   *[none] sin nivel
}
level-and-slot = nuestro nivel: { $level } (según el Times, { $slot })


## Walkthrough pictures

picture-move = Jugada { $number }
picture-move-continued = Jugada { $number }, continuación
picture-key-pipes = La jugada está en naranja, y las piezas en las que se basa, en amarillo. Los tubos azules están fijados; los grises aún pueden girar. Las casillas son (fila,columna).
picture-key-pips = La ficha nueva está en naranja, en el tablero y en la bandeja. Las casillas vacías que usa el razonamiento llevan un aro. Una casilla libre no tiene pista. Las casillas son (fila,columna).


## Books

book-title = { $kinds ->
    [pipes] Pipes
    [pips] Pips
   *[both] Pipes y Pips
}
book-count = { $count } { $count ->
    [one] puzle
   *[other] puzles
}
book-contents = Índice
book-puzzles = Puzles
book-answers = Soluciones
book-section = { $kind ->
    [pipes] Pipes
   *[pips] Pips
}: { $level }
book-one-puzzle = puzle { $number }
book-puzzle-range = puzles { $first } a { $last }
book-puzzle-page = página { $page }
book-answer-page = solución p. { $page }
book-short-page = p. { $page }
book-no-solution = No se conoce ninguna solución.
book-rules = Las reglas de { $kind ->
    [pipes] Pipes
   *[pips] Pips
}
book-example = Un ejemplo resuelto
book-tips = Consejos para { $kind ->
    [pipes] Pipes
   *[pips] Pips
}
book-blurb-kind = { $kind ->
    [pipes] Pipes: dibuja cada tubo en la posición correcta, hasta que todos formen una sola red sin bucles.
   *[pips] Pips: encaja las fichas de dominó en el tablero, de modo que cada región cumpla su regla.
} { $count ->
    [one] Hay un puzle por resolver.
   *[other] Hay { $count } puzles por resolver.
}
book-blurb-unique = Cada puzle tiene una sola solución.
book-blurb-answers = Las soluciones están al final.

tip-border = Empieza por el borde y sigue desde los tubos que ya has dibujado. Cuenta de cuántas maneras puede ir aún cada forma.
tip-two-ends = Dos puntas nunca se unen, porque la pareja quedaría aislada.
tip-loop = Si dos casillas ya están unidas, no puede unirlas un segundo camino.
tip-island = Todo grupo de tubos necesita una salida hacia el resto.
tip-pipes-what-if = Cuando nada sea obligado, supón una posición y síguela hasta que algo falle.
tip-region = Busca una suma muy alta o muy baja. Pocos números pueden darla.
tip-domino = Mira también las fichas. Una poco común quizá solo quepa en un lugar.
tip-tray = Cuenta las mitades de la bandeja. Una región solo puede usar los números que hay.
tip-pips-what-if = Cuando nada sea obligado, supón un número o una pareja y sigue hasta que algo falle.

rules-pipes-goal = Dibuja tubos de punto a punto, de modo que todas las casillas formen una sola red. Cada tubo debe unirse con otro en la casilla vecina, y no puede haber ningún bucle.
rules-pipes-signs = El pequeño signo en la esquina de una casilla es la forma de sus tubos. Dibuja esa forma desde el punto central hasta los lados de la casilla, girada como convenga. Un signo con una bolita es una punta, que tiene un tubo. Una recta o una esquina tiene dos, y una te tiene tres. Ningún tubo cruza una línea gruesa.
rules-pipes-other-grids = En una cuadrícula que no es de cuadrados, un signo puede tener más brazos, uno por cada tubo, y también importan los ángulos entre ellos. Una forma se puede girar, pero nunca reflejar.
rules-pipes-cubes = En la cuadrícula de cubos, una casilla cuenta como un cuadrado visto de lado. Por eso una esquina puede ir a dos lados contiguos cualesquiera, por el ángulo agudo o por el obtuso.
rules-pipes-holes = Un lugar sin punto es un hueco, y en él no entra ningún tubo.
rules-pipes-wrap = Un borde discontinuo continúa en el lado opuesto. Un tubo puede salir por él, y vuelve a entrar por el otro lado del tablero, en la misma letra o el mismo número. Como no hay borde por el que empezar, busca puntas vecinas. Ningún tubo las une, porque la pareja quedaría aislada del resto.
rules-pipes-example = Este es un puzle pequeño, resuelto jugada a jugada. Las casillas se nombran (fila,columna), desde 0. Los tubos más recientes se dibujan más gruesos, y una casilla queda fijada cuando tiene sus tubos dibujados.
rules-pips-goal = Cubre el tablero con las fichas de dominó de la bandeja que tiene debajo, usando cada una una sola vez. Escribe los dos números de una ficha en dos casillas contiguas, rodea la pareja y tacha la ficha. Puede ir en cualquier sentido, y entre dos regiones.
rules-pips-clues = Las líneas gruesas delimitan las regiones, y la pista en la esquina de cada una es su regla. Un número es la suma de la región; <5 y >5 indican una suma menor o mayor que 5. Con = todas sus casillas llevan el mismo número, y con ≠ no se repite ninguno. Una casilla marcada con * es libre: no tiene regla. Un lugar rayado es un hueco, y se queda vacío.
rules-pips-split-regions = Las pistas que terminan en la misma letra pertenecen a una misma región, que está en varios trozos.
rules-pips-example = Este es un puzle pequeño, resuelto jugada a jugada. Cada región se nombra por su pista.


## The player: buttons and labels
## In a `page-` message each argument is finished text, so it cannot select a plural.

page-undo = Deshacer
page-redo = Rehacer
page-reset = Reiniciar
page-rules = Reglas y ajustes
page-previous = Puzle anterior
page-next = Puzle siguiente
page-earlier = Razón anterior
page-later = Razón siguiente
page-zoom-in = Acercar
page-zoom-out = Alejar
page-dismiss = Cerrar la pista

# The next nine share one row on a phone, so each should have at most eight letters.
page-lock = Fijar
page-mark = Marcar
page-turn = Girar
page-flip = Invertir
page-check = Revisar
page-hint = Pista
page-why = Razón
page-show-move = Jugada
page-do-it = Hazlo

page-continue = Siguiente
page-results = Resultados
page-export = Guardar resultados
page-play = Jugar
page-light-theme = Tema claro
page-dark-theme = Tema oscuro
page-time = Tiempo
page-board = Tablero
page-tray = Bandeja
page-puzzles = Puzles
page-nth-puzzle = { $number } de { $count }
page-tally = { $solved }/{ $count } resueltos
page-puzzle-new = Puzle { $number }
page-puzzle-begun = Puzle { $number }, empezado
page-puzzle-solved = Puzle { $number }, resuelto


## The player: messages

page-goal-pipes = Gira las piezas hasta que todos los tubos lleguen a la fuente, el disco grande, sin ningún bucle.
page-goal-pips = Cubre el tablero con las fichas de modo que cada región cumpla su regla.
page-solved-in = ¡Resuelto en { $time }!
page-score = Pistas: { $hints } · Jugadas: { $moves } (par { $par })
page-first-solve = La primera vez tardaste { $time }.
page-not-scrambled = Ya está resuelto: este tablero no está desordenado.
page-was-reset = El tablero está como al principio. Deshacer recupera tu partida.
page-not-saving = Este navegador no está guardando tu progreso.
page-locked-touch = Esa pieza está fijada. Mantén el dedo sobre ella para soltarla.
page-locked-mouse = Esa pieza está fijada. Haz clic derecho o pulsa L para soltarla.
page-lock-is-on = Fijar está activo: elige piezas para fijarlas o soltarlas. Desactívalo para volver a girarlas.
page-mark-is-on = Marcar está activo: elige un lado una vez para cerrarlo, y otra para anotar un tubo. Desactívalo para volver a girar piezas.
page-problem-loop = Los tubos punteados de { $cell } cierran un bucle.
page-problem-island = Los tubos punteados de { $cell } quedan aislados del resto.
page-choose-domino = Elige primero una ficha de la bandeja.
page-no-room = Ahí no cabe una ficha.
page-pushed-off = De vuelta en la bandeja: { $dominoes }.
page-laid-domino = Has elegido { $domino }. Gírala, inviértela o arrástrala, o elige su hueco en la bandeja para retirarla.
page-full-but-wrong = El tablero está lleno, pero aún no está resuelto.


## The player: failures

page-needs-script = Este puzle necesita JavaScript. Está desactivado, o la política de seguridad de contenido (CSP) del sitio bloquea los scripts de la página, o el navegador es anterior a Chrome 115, Firefox 119 o Safari 16.4.
page-no-decompression = Este navegador no puede descomprimir las pistas porque no tiene DecompressionStream. Uno más reciente sí puede.
page-no-engine = No se pudo iniciar el solucionador. Puede que no haya conexión, o que la política de seguridad de contenido (CSP) del sitio no permita WebAssembly.
page-unsolvable = Este puzle no tiene solución.
page-out-of-budget = El solucionador se ha rendido: esta posición es demasiado difícil.
page-not-loaded = No se pudieron cargar los puzles de { $address } (HTTP { $status }).
page-no-puzzles = Aquí no hay ningún puzle.
page-too-large = Caben hasta { $puzzles } puzles, de hasta { $side } piezas por lado.
page-failed = Algo ha fallado: { $cause }


## The player: Check, and the hints that it words by itself

page-waiting = Pensando…
page-check-right-pipes = No hay errores: todas las piezas que has girado o fijado están bien.
page-check-right-pips = No hay errores: todas las fichas que has colocado están bien.
page-check-partial = No se ha encontrado ningún error. Este puzle puede tener muchas soluciones, así que no se ha podido revisar todo.
page-check-wrong = Errores: { $count }, marcados con ✗ en { $cells }
page-check-clash = Ninguna solución tiene todas tus jugadas a la vez. Mira las casillas con trazo discontinuo: { $cells }
page-no-more-hints = No hay más pistas para este puzle.
page-one-of-many = Esto sigue una solución, y la tuya puede ser otra.
page-already-right = Ya está bien puesta: fíjala para seguir.
page-displaces = Eso mueve { $dominoes }.
page-look-at = Mira { $cell }.
page-check-row = Busca un error en la fila { $row }.
page-in-no-solution = El puzle no se puede terminar con las casillas de trazo discontinuo tal como están.
page-not-together = Ninguna solución tiene todas tus jugadas a la vez.
page-set-tile = Gira la pieza de { $cell } para que apunte { $directions }.
page-unlock-one = Suelta la pieza de { $cell }.
page-unlock-several = Suelta las { $count } piezas fijadas que están marcadas con ✗.
page-points-at-wall = La pieza de { $cell } apunta a un muro.
page-points-out = La pieza de { $cell } apunta a donde no hay ninguna pieza.
page-points-at-no-pipe = La pieza de { $cell } apunta a la pieza fijada de { $neighbour }, que no tiene tubo para ella.
page-misses-pipe = La pieza de { $cell } no recibe el tubo de la pieza fijada de { $neighbour }.
page-lay = Coloca { $domino } con { $first } en { $cell } y { $second } en { $other }.
page-take-back = Retira { $dominoes }.
page-take-back-many = Retira las { $count } fichas marcadas con ✗.
page-swap-ends = Invierte { $dominoes }.
page-one-neighbour = { $cell } solo tiene una vecina vacía con la que emparejarse. Ahí solo encaja una ficha, y de una sola manera.
page-one-cover = Solo hay una manera de cubrir { $cell }. Cualquier otra incumple una regla, la deja fuera de alcance o deja casillas sin pareja.
page-one-place = A { $domino } solo le queda un sitio. En cualquier otro incumple una regla, la deja fuera de alcance o deja casillas sin pareja.
page-region-name = La región { $clue }
page-region-name-at = La región { $clue } de { $cell }
page-region-differs = { $region } tiene números distintos.
page-region-repeats = { $region } tiene un número repetido.
page-region-too-high = { $region } ya suma { $number }.
page-region-too-low = { $region } solo suma { $number }.
page-region-at-least = { $region } suma al menos { $number }, incluso con los números más bajos de la bandeja.
page-region-at-most = { $region } suma como mucho { $number }, incluso con los números más altos de la bandeja.
page-region-lacks = { $region } necesita un { $number } en cada casilla, y en la bandeja no hay suficientes.
page-stranded-cell = A { $cell } no le queda ninguna vecina con la que emparejarse.
page-stranded-cells = Las { $count } casillas vacías junto a { $cell } quedan aisladas, y las fichas no pueden cubrir un número impar.


## The player: for screen readers

page-cell = Fila { $row }, columna { $column }: { $contents }
page-tile-points = apunta { $directions }
page-tile-closed = sin paso { $directions }
page-tile-marked-pipe = tubo marcado { $directions }
page-tile-marked-blocked = marcada como cerrada { $directions }
page-tile-locked = fijada
page-tile-source = la fuente
page-tile-lit = unida a la fuente
page-tile-looped = en un bucle
page-tile-sealed = aislada
page-cell-empty = vacía
page-cell-covered = { $face }, emparejada con { $partner }
page-cell-free = sin regla
page-region = la región { $clue } en { $cells } tiene { $faces }, { $status }
page-no-faces = cero fichas
page-region-open = sin terminar
page-region-holds = cumplida
page-region-broken = incumplida
page-clue-sum = de suma { $target }
page-clue-less = menor que { $target }
page-clue-greater = mayor que { $target }
page-clue-equals = de números iguales
page-clue-unequal = de números distintos
page-domino-in-tray = Ficha { $first } { $second }, en la bandeja, con el { $second } { $direction }
page-domino-on-board = Ficha { $first } { $second }, colocada con { $first } en { $cell } y { $second } en { $other }


## The player: help

page-help-title-pipes = Cómo se juega a Pipes
page-help-title-pips = Cómo se juega a Pips
page-example-pipes = Seis piezas desordenadas, y las mismas giradas hasta formar una red
page-example-pips = Dos fichas colocadas de modo que una región suma 5 y la otra tiene dos doses
page-help-pipes = Gira las piezas para que todos los tubos formen una sola red, sin tubos abiertos ni bucles. El agua llena lo que está unido a la fuente. Si formas un bucle o un grupo aislado, sale punteado.
page-help-wrap = El borde discontinuo continúa en el lado opuesto: un tubo que sale por un lado entra por el otro. Las piezas tenues son copias de las que encuentra, y también puedes girarlas.
page-help-walls = Ningún tubo puede cruzar una barra gruesa: es un muro.
page-help-pips = Cubre el tablero con todas las fichas de modo que cada región cumpla la regla de su etiqueta. Una ficha puede quedar entre dos regiones. Una casilla lisa no tiene regla.
page-help-clues = 5 significa que los puntos de la región suman 5, y <5 o >5, que suman menos o más. Con = todas sus casillas llevan el mismo número, y con ≠ no se repite ninguno.
page-help-pipes-touch = Toca una pieza para girarla. Mantén el dedo para fijarla cuando lo tengas claro.
page-help-pipes-mouse = Haz clic en una pieza para girarla, o Mayús+clic para girarla al revés. Con clic derecho la fijas.
page-help-marks = Con Marcar activo, elige un lado para anotar que está cerrado (una barra) o que lleva tubo (un aro).
page-help-dominoes = Arrastra una ficha al tablero o fuera de él, o elígela y luego elige una casilla. Girar e Invertir actúan sobre la ficha de borde grueso.
page-help-zoom-touch = Arrastra para mover el tablero, y pellizca para acercarlo.
page-help-zoom-mouse = Arrastra o usa la rueda para mover el tablero. Con Ctrl y la rueda lo acercas.
page-help-hints = Pista dice primero dónde mirar, luego por qué y después qué hacer. Cuenta (fila,columna) desde 0. Revisar marca tus errores con ✗.
page-help-settled = Una pista llama fijada a una pieza que está bien puesta y que has girado, fijado o conectado.
page-keys-pipes = Teclas: las flechas mueven. Espacio gira, y Mayús+Espacio gira al revés. L fija. Del 1 al 8 marcan los lados, desde arriba en sentido horario.
page-keys-pips = Teclas: las flechas mueven. N y Mayús+N eligen una ficha, R la gira y F la invierte. Espacio la coloca, o elige una ya colocada. Supr la retira.
page-keys-hints = H da una pista y la continúa, la coma y el punto recorren sus razones, y Esc la cierra. C revisa.
page-keys-others = Ctrl+Z deshace y Ctrl+Mayús+Z rehace. + y − acercan y alejan. [ y ] cambian de puzle.


## The daily site

page-site-title = Puzles diarios
page-site-today = Hoy
page-site-archive = Archivo
page-site-endless = Sin fin
page-site-progress = Progreso
page-site-no-day = No hay ningún puzle para este día.
page-site-solved = { $solved } de { $count } resueltos
page-site-streak = Racha: { $days }
page-site-record = Mejor racha: { $longest }. Puzles resueltos: { $solved }.
page-site-streak-rule = Un día suma a tu racha si resuelves uno de sus puzles mientras son los más recientes.
page-site-share = Compartir
page-site-share-result = Resuelto en { $time } · Pistas: { $hints }
page-site-copied = Copiado. Pégalo donde quieras.
page-site-close = Cerrar
page-site-kind = Puzle
page-site-level = Nivel
page-site-new = Nuevo
page-site-making = Creando un puzle…
page-site-keeping = Tu progreso solo está en este navegador, y Safari puede borrarlo tras una semana sin visitas. Expórtalo para guardar una copia o llevarlo a otro dispositivo.
page-site-export = Exportar progreso
page-site-import = Importar progreso
page-site-imported = Se ha importado tu progreso.
page-site-not-progress = Ese archivo no es un progreso exportado.
