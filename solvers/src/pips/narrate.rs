//! Puts Pips deductions into words, by comparing each state with the one before.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Clue, Domino};
use pipsmith_puzzles::walk::ones;

use super::counting_rules::Census;
use super::model::{Laying, Model};
use super::propagator::{Cause, Trace};
use super::sets::{Faces, Set};
use super::state::State;
use super::supposition::{Refutation, Supposition};
use crate::step::list;
use crate::{Fact, Rule, Step};

pub(super) struct Narrator<'a, const N: usize> {
    model: &'a Model<'a, N>,
    told: State<N>,
    pub steps: Vec<Step>,
}

/// Such as `must be 4`, `must be 1 or 2` or `cannot be 6`, whichever is shorter.
fn narrowing(before: Faces, after: Faces) -> String {
    let lost = before & !after;
    if after.len() <= lost.len().max(2) {
        format!("must be {}", list(after.iter(), "or"))
    } else {
        format!("cannot be {}", list(lost.iter(), "or"))
    }
}

impl<'a, const N: usize> Narrator<'a, N> {
    pub fn new(model: &'a Model<'a, N>, start: &State<N>) -> Self {
        Self { model, told: start.clone(), steps: Vec::new() }
    }

    fn places(&self, cells: Set<N>) -> Vec<Cell> {
        cells.iter().map(|cell| self.model.place(cell)).collect()
    }

    fn pair(&self, edge: usize) -> [Cell; 2] {
        let [a, b] = self.model.edges[edge].cells.map(|cell| self.model.place(cell));
        [a.min(b), a.max(b)]
    }

    fn pairs(&self, edges: Set<N>, conjunction: &str) -> String {
        list(edges.iter().map(|edge| self.pair(edge)).map(|[a, b]| format!("{a}-{b}")), conjunction)
    }

    /// The domino of a laying, and the cells of its lower and higher face.
    fn laid_as(&self, Laying { kind, turn, edge }: Laying) -> (Domino, [Cell; 2]) {
        let cells = self.model.edges[edge].cells;
        (self.model.kinds[kind].0, [cells[turn], cells[1 - turn]].map(|cell| self.model.place(cell)))
    }

    fn narrowed(&self, state: &State<N>) -> Set<N> {
        self.told.uncovered.iter().filter(|&cell| state.faces(cell) != self.told.faces(cell)).collect()
    }

    /// What happened to the faces of cells, those with the same fate together.
    fn face_changes(&self, state: &State<N>) -> String {
        let mut fates: Vec<(String, Vec<Cell>)> = Vec::new();
        for cell in self.narrowed(state).iter() {
            let fate = narrowing(self.told.faces(cell), state.faces(cell));
            let place = self.model.place(cell);
            match fates.iter_mut().find(|(known, _)| *known == fate) {
                Some((_, cells)) => cells.push(place),
                None => fates.push((fate, vec![place])),
            }
        }
        fates
            .iter()
            .map(|(fate, cells)| format!("{} {fate}", list(cells, "and")))
            .collect::<Vec<_>>()
            .join("; ")
    }

    fn fits(&self, state: &State<N>, Laying { kind, turn, edge }: Laying) -> bool {
        let mut halves = self.model.edges[edge].cells.into_iter().zip(self.model.faces(kind, turn));
        halves.all(|(cell, face)| state.faces(cell).contains(face))
    }

    /// The layings that have gone although their faces and their edge remain.
    fn barred(&self, state: &State<N>, edges: Set<N>) -> Vec<Laying> {
        let gone = |laying: &Laying| !state.places(laying.kind)[laying.turn].contains(laying.edge);
        self.told
            .layings(state.kinds, edges & state.live)
            .filter(gone)
            .filter(|&laying| self.fits(state, laying))
            .collect()
    }

    fn push(&mut self, rule: Rule, cells: Vec<Cell>, text: String, barred: &[Laying], state: &State<N>) {
        let mut facts = Vec::new();
        for edge in (state.laid & !self.told.laid).iter() {
            let (domino, place) = state.domino_on(self.model, edge);
            facts.push(Fact::Domino { domino, cells: [place.0, place.1] });
        }
        for cell in (self.narrowed(state) & state.uncovered).iter() {
            let lost = self.told.faces(cell) & !state.faces(cell);
            let cell = self.model.place(cell);
            facts.extend(lost.iter().map(|face| Fact::NotFace { cell, face }));
        }
        facts.extend(
            (self.told.live & !state.live & !state.laid)
                .iter()
                .map(|edge| Fact::NotPair { cells: self.pair(edge) }),
        );
        facts.extend(
            barred
                .iter()
                .map(|&laying| self.laid_as(laying))
                .map(|(domino, cells)| Fact::NotDomino { domino, cells }),
        );
        if facts.is_empty() {
            return;
        }
        let mut letters = text.chars();
        let text =
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect();
        self.steps.push(Step::new(rule, cells, text, facts));
        self.told.clone_from(state);
    }

    fn clue(&mut self, region: usize, state: &State<N>) {
        let area = &self.model.areas[region];
        let changes = self.face_changes(state);
        let name = self.model.area_name(region);
        let barred = self.barred(state, area.inner);
        let (open, known) = self.told.split_open(area.cells);
        let still = if open == area.cells { "" } else { " more" };
        let from = if open.exceeds(1) { format!(" from {} cells", open.len()) } else { String::new() };
        let needs = match area.clue {
            Clue::Equals => "needs one face throughout".to_owned(),
            Clue::Unequal => "repeats no face".to_owned(),
            Clue::Less(_) => format!("can take at most {}{still}{from}", area.high - known),
            Clue::Greater(_) => format!("needs at least {}{still}{from}", area.low - known),
            _ => format!("needs {}{still}{from}", area.low - known),
        };
        let effect = match area.clue {
            _ if !changes.is_empty() => changes,
            _ if barred.is_empty() => return,
            Clue::Equals => "only a double can lie wholly inside it".to_owned(),
            Clue::Unequal => "no double can lie wholly inside it".to_owned(),
            _ => {
                let kinds = barred.iter().fold(0_u64, |kinds, laying| kinds | 1 << laying.kind);
                let dominoes = list(ones(kinds).map(|kind| self.model.kinds[kind].0), "and");
                format!(
                    "{dominoes} cannot lie on {}",
                    self.pairs(barred.iter().map(|laying| laying.edge).collect(), "or")
                )
            }
        };
        let text = if area.cells.exceeds(1) {
            format!("{name} {needs}, so {effect}")
        } else {
            format!("by its {} clue, {effect}", area.clue)
        };
        self.push(Rule::Region, self.places(area.cells), text, &barred, state);
    }

    /// A kind has been tied to some edges, and perhaps laid there.
    fn domino(&mut self, rule: Rule, kind: usize, state: &State<N>) {
        let domino = self.model.kinds[kind].0;
        let laid = state.laid & !self.told.laid;
        let edges_of = |state: &State<N>| (state.places(kind)[0] | state.places(kind)[1]) & state.live;
        let edges = if laid.is_empty() { edges_of(state) } else { laid };
        // Short of being laid, the kind has lost its other places, and other kinds have lost these.
        let mut barred = Vec::new();
        if laid.is_empty() {
            barred.extend(self.barred(state, !edges).into_iter().filter(|laying| laying.kind == kind));
            barred.extend(
                self.told
                    .layings(state.kinds & !(1 << kind), edges)
                    .filter(|&laying| self.fits(state, laying)),
            );
            if edges.len() != state.copies(kind) || (barred.is_empty() && state.live == self.told.live) {
                return;
            }
        }
        let place = self.pairs(edges, "and");
        let mut text = match rule {
            Rule::Domino => format!("the {domino} fits nowhere but {place}"),
            _ => format!("only the {domino} fits {place}"),
        };
        match laid.iter().next().map(|edge| state.domino_on(self.model, edge).1) {
            Some(place) if domino.0 != domino.1 => {
                text += &format!(": lay it with its {} on {}", domino.0, place.0)
            }
            Some(_) => text += ": lay it there",
            None => text += ", one way round or the other",
        }
        self.push(rule, edges.iter().flat_map(|edge| self.pair(edge)).collect(), text, &barred, state);
        ones(state.kinds & !(1 << kind)).for_each(|other| self.told.keep_places(other, !edges));
    }

    fn tray_for_area(&self, region: usize) -> String {
        let area = &self.model.areas[region];
        let name = self.model.area_name(region);
        let (open, known) = self.told.split_open(area.cells);
        if area.clue == Clue::Equals {
            return format!("{name} needs {} more of one face, and the tray has too few of some", open.len());
        }
        let spare = Census::take(&self.told).map(|census| census.spare).unwrap_or_default();
        let usable = open.iter().fold(Faces::default(), |all, cell| all | self.told.faces(cell));
        let halves = usable
            .iter()
            .flat_map(|face| std::iter::repeat_n(face.to_string(), spare[usize::from(face)].into()));
        let needs = match area.clue {
            Clue::Less(_) => format!("can take at most {}", area.high - known),
            Clue::Greater(_) => format!("needs at least {}", area.low - known),
            _ => format!("needs {}", area.low - known),
        };
        format!(
            "{name} {needs} from {} cells, and the halves to spare are {}",
            open.len(),
            halves.collect::<Vec<_>>().join(" ")
        )
    }

    fn supposing(&self, question: Supposition) -> (String, Vec<Cell>, Vec<Laying>) {
        match question {
            Supposition::Face(cell, face) => {
                (format!("{} is {face}", self.model.place(cell)), vec![self.model.place(cell)], vec![])
            }
            Supposition::Pair(edge) => (
                format!("one domino covers {}", self.pairs(Set::only(edge), "")),
                self.pair(edge).into(),
                vec![],
            ),
            Supposition::Laying(laying) => {
                let (domino, cells) = self.laid_as(laying);
                (
                    format!(
                        "the {domino} has its {} on {} and its {} on {}",
                        domino.0, cells[0], domino.1, cells[1]
                    ),
                    cells.into(),
                    vec![laying],
                )
            }
        }
    }

    fn conclusion(&self, question: Supposition, state: &State<N>) -> String {
        match question {
            Supposition::Face(..) => self.face_changes(state),
            Supposition::Pair(_) => "those cells belong to different dominoes".to_owned(),
            Supposition::Laying(_) => "it does not lie that way".to_owned(),
        }
    }

    /// `state` has the supposition ruled out.
    pub fn what_if(&mut self, rule: Rule, refutation: &Refutation<N>, state: &State<N>) {
        let &Refutation { question, conflict, ref reached } = refutation;
        let (supposed, cells, barred) = self.supposing(question);
        let laid = (reached.laid & !self.told.laid).iter();
        let laid = laid.map(|edge| {
            format!("{} on {}", reached.domino_on(self.model, edge).0, self.pairs(Set::only(edge), ""))
        });
        let fixed = (self.narrowed(reached) & reached.uncovered)
            .iter()
            .filter(|&cell| !reached.faces(cell).is_open());
        let fixed = fixed.filter(|&cell| !matches!(question, Supposition::Face(own, _) if own == cell));
        let forced: Vec<String> = laid
            .chain(
                fixed.map(|cell| format!("{} on {}", reached.faces(cell).lowest(), self.model.place(cell))),
            )
            .collect();
        let chain = if forced.is_empty() {
            "Then".to_owned()
        } else {
            format!("That puts {}, and then", list(forced, "and"))
        };
        let text = format!(
            "suppose {supposed}. {chain} {}. So {}",
            self.model.describe(conflict),
            self.conclusion(question, state)
        );
        self.push(rule, cells, text, &barred, state);
    }

    pub fn nested_what_if(&mut self, question: Supposition, cases: u64, state: &State<N>) {
        let (supposed, cells, barred) = self.supposing(question);
        let conclusion = self.conclusion(question, state);
        let text = format!(
            "suppose {supposed}. No single chain fails, but each of the {cases} ways to go on from there does. So {conclusion}"
        );
        self.push(Rule::NestedWhatIf, cells, text, &barred, state);
    }
}

impl<const N: usize> Trace<N> for Narrator<'_, N> {
    fn note(&mut self, cause: Cause, state: &State<N>) {
        let narrowed = self.narrowed(state);
        let dropped = self.told.live & !state.live;
        let (rule, reason) = match cause {
            Cause::Bookkeeping => return,
            Cause::Clue(region) => return self.clue(region, state),
            Cause::OnePlace(kind) => return self.domino(Rule::Domino, kind, state),
            Cause::OneKind(kind) => return self.domino(Rule::Cell, kind, state),
            Cause::OnePartner(cell) => {
                let edge = self.model.sites[cell].edges & state.live;
                if edge.iter().any(|edge| self.model.edges[edge].rivals.meets(dropped)) {
                    let text = format!(
                        "{} has one neighbour left to pair with, so a domino covers {}",
                        self.model.place(cell),
                        self.pairs(edge, "")
                    );
                    self.push(
                        Rule::Cell,
                        edge.iter().flat_map(|edge| self.pair(edge)).collect(),
                        text,
                        &[],
                        state,
                    );
                }
                return;
            }
            Cause::Parity => {
                if state.changed {
                    let text = format!(
                        "a domino on {} would leave cells that cannot be tiled",
                        self.pairs(dropped, "or")
                    );
                    self.push(
                        Rule::Parity,
                        self.places(dropped.iter().flat_map(|e| self.model.edges[e].cells).collect()),
                        text,
                        &[],
                        state,
                    );
                }
                return;
            }
            _ if narrowed.is_empty() => return,
            Cause::Unreachable(cell) => (Rule::Cell, {
                let lost = list((self.told.faces(cell) & !state.faces(cell)).iter(), "or");
                format!("no domino that still fits can bring a {lost} to {}", self.model.place(cell))
            }),
            Cause::TrayForArea(region) => (Rule::Tray, self.tray_for_area(region)),
            Cause::FaceCount(face) if narrowed.iter().any(|cell| state.faces(cell).contains(face)) => {
                (Rule::Tray, format!("the tray has a {face} for every cell that can take one"))
            }
            Cause::FaceCount(face) => (Rule::Tray, format!("every {face} in the tray is needed elsewhere")),
            Cause::Leftover => (
                Rule::Leftover,
                format!("the exact sums leave {} pips for all other cells", self.model.leftover),
            ),
        };
        self.push(
            rule,
            self.places(narrowed),
            format!("{reason}, so {}", self.face_changes(state)),
            &[],
            state,
        );
        if let Some(step) = self.steps.last_mut() {
            step.trivial = matches!(cause, Cause::Unreachable(_));
        }
    }
}
