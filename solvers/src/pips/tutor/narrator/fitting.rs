//! Sentences about which dominoes fit a pair of cells, in the fewest words that single those dominoes out.

use pipsmith_puzzles::pips::{Clue, Domino};

use super::faces::{FaceStatement, describe_range};
use super::{Narrator, NoteGroup, Statement};
use crate::pips::sets::Faces;
use crate::pips::tutor::note::{Claim, NoteId, Reason};
use crate::reason::pips::{Among, DominoTest, PipsClause};

/// What a domino must be to lie on an edge, as far as the reader knows.
struct Requirement {
    /// `None` if any domino would do.
    test: Option<DominoTest>,
    /// The kinds in the tray that meet the requirement.
    met_by: Vec<usize>,
    /// The faces of the two cells, if both are known.
    exactly: Option<(u8, u8)>,
}

/// One test for several; `None` if there are none.
pub(super) fn all_of(mut tests: Vec<DominoTest>) -> Option<DominoTest> {
    if tests.len() > 1 { Some(DominoTest::All { tests }) } else { tests.pop() }
}

impl Narrator<'_> {
    /// The simplest requirement on an edge that leaves the same dominoes as all that a group uses about that
    /// edge.
    fn requirement(&self, edge: usize, group: &NoteGroup) -> Requirement {
        let cited = self.knowledge.domains_given(group.premises.iter().copied());
        let known = self.position.edges[edge].into_iter().filter(|&cell| cited[cell] != self.position.faces);
        let mut statements: Vec<FaceStatement> =
            known.filter_map(|cell| self.required_half(cell, group)).collect();
        statements.sort_by_cached_key(|statement| (statement.faces() & self.position.faces).len());
        let whole = self.requirement_from(edge, group, &statements, true);
        if whole.exactly.is_some() {
            return whole;
        }
        let singly =
            statements.iter().map(|&statement| self.requirement_from(edge, group, &[statement], false));
        let plainer = singly.chain(
            [&[][..], &statements]
                .map(|statements| self.requirement_from(edge, group, statements, statements.is_empty())),
        );
        let mut as_good = plainer.filter(|plainer| plainer.met_by == whole.met_by && plainer.test.is_some());
        as_good.next().unwrap_or(whole)
    }

    /// What a half must be to lie on a cell, worded without a double negative; `None` if any half would do.
    pub(super) fn required_half(&self, cell: usize, group: &NoteGroup) -> Option<FaceStatement> {
        let position = self.position;
        let is_about = |&note: &NoteId| matches!(self.knowledge[note].claim, Claim::NotFace { cell: own, .. } if own == cell);
        let seen = if group.inline_notes.iter().any(is_about) {
            position.faces_by_clue_alone(cell)
        } else {
            position.faces
        };
        let faces = self.reader.faces[cell] & seen;
        let stocked: Faces = faces.iter().filter(|&face| position.supply[usize::from(face)] > 0).collect();
        match FaceStatement::of(faces, position.faces & !faces) {
            _ if faces == position.faces => None,
            FaceStatement::Not(removed) if removed.is_undecided() && !stocked.is_empty() => {
                Some(FaceStatement::Is(stocked))
            }
            statement => Some(statement),
        }
    }

    fn requirement_from(
        &self,
        edge: usize,
        group: &NoteGroup,
        statements: &[FaceStatement],
        uses_clue: bool,
    ) -> Requirement {
        let position = self.position;
        let pair = position.edges[edge];
        let region = position.region(pair[0]);
        let inside = self.domains_for_inside(edge, group).filter(|_| uses_clue);
        let [first, second] =
            [0, 1].map(|nth| statements.get(nth).map_or(Faces::ALL, |statement| statement.faces()));
        let meets = |&kind: &usize| {
            let domino @ Domino(low, high) = position.dominoes[kind];
            let has_faces =
                first.contains(low) && second.contains(high) || first.contains(high) && second.contains(low);
            has_faces && inside.as_ref().is_none_or(|domains| region.allows_domino(domains, pair, domino))
        };
        let is_double = inside.is_some() && region.clue == Clue::Equals;
        let by_faces = match statements {
            [] => None,
            _ if is_double => Some(self.double_test(first & second)),
            [only] => Some(DominoTest::Has { half: only.limit() }),
            [first, second, ..] if first == second => Some(DominoTest::HasTwice { half: first.limit() }),
            [first, second, ..] => Some(DominoTest::HasBoth { first: first.limit(), second: second.limit() }),
        };
        let by_clue = inside
            .as_ref()
            .filter(|_| !is_double || by_faces.is_none())
            .map(|domains| self.test_inside(edge, domains));
        Requirement {
            test: all_of(by_clue.into_iter().chain(by_faces).collect()),
            met_by: position.tray.iter().copied().filter(meets).collect(),
            exactly: first.single().zip(second.single()),
        }
    }

    /// The faces that the tray has a double of.
    pub(super) fn doubles(&self) -> Faces {
        self.position.tray.iter().filter_map(|&kind| self.position.faces_of(kind).single()).collect()
    }

    /// The test for a double of one of these faces. It speaks of no double that the tray lacks, unless the faces are
    /// so few that they are the point.
    pub(super) fn double_test(&self, faces: Faces) -> DominoTest {
        let faces = faces & self.position.faces;
        let others = self.doubles() & !faces;
        let half = if faces.len() <= 2 { FaceStatement::Is(faces) } else { FaceStatement::Not(others) };
        DominoTest::Double { half: (!others.is_empty()).then(|| half.limit()) }
    }

    /// What a clue requires of a domino on an edge inside its region.
    pub(super) fn test_inside(&self, edge: usize, domains: &[Faces]) -> DominoTest {
        let pair = self.position.edges[edge];
        let region = self.position.region(pair[0]);
        match region.clue {
            Clue::Equals => DominoTest::Double { half: None },
            Clue::Unequal => DominoTest::NotDouble,
            _ => DominoTest::Totals {
                total: describe_range(region.room_inside(domains, pair), 2 * self.position.faces.highest()),
            },
        }
    }

    /// If a group uses a clue to forbid dominoes on an edge inside the clue's region, the domains by which the
    /// clue does so.
    pub(super) fn domains_for_inside(&self, edge: usize, group: &NoteGroup) -> Option<Vec<Faces>> {
        let is_inside = |&note: &NoteId| {
            let note = &self.knowledge[note];
            matches!((note.reason, note.claim), (Reason::Inside(_), Claim::KindNotOnEdge { edge: own, .. }) if own == edge)
        };
        let needs = group
            .inline_notes
            .iter()
            .copied()
            .filter(is_inside)
            .flat_map(|note| &self.knowledge[note].premises);
        let domains = self.knowledge.domains_given(needs.copied());
        let known = domains.into_iter().zip(self.known_domains(group));
        let known = known.map(|(own, all)| if (own & all).is_empty() { own } else { own & all });
        group.inline_notes.iter().any(is_inside).then(|| known.collect())
    }

    /// Whether a group rests on every copy of a kind having its edge.
    pub(super) fn is_taken(&self, kind: usize, group: &NoteGroup) -> bool {
        group.premises.iter().any(|&note| match (self.knowledge[note].claim, self.knowledge[note].reason) {
            (Claim::KindOnEdge { kind: own, .. }, _)
            | (_, Reason::KindUsedUp(own) | Reason::KindNeeded { kind: own, .. }) => own == kind,
            (Claim::Placed(placement), _) => placement.kind == kind,
            _ => false,
        })
    }

    /// Says that these kinds, if there are any, are excluded for a reason that was given earlier.
    pub(super) fn describe_excluded(&self, kinds: &[usize], group: &NoteGroup) -> Option<PipsClause> {
        let needed = kinds.iter().all(|&kind| self.is_taken(kind, group));
        (!kinds.is_empty()).then(|| PipsClause::Excluded { dominoes: self.names.dominoes(kinds), needed })
    }

    /// Sets these kinds aside. If earlier sentences have placed them all, it is enough to speak of the remaining
    /// dominoes.
    pub(super) fn set_aside(&self, kinds: &[usize], group: &NoteGroup) -> (Option<PipsClause>, Among) {
        match kinds {
            [] => (None, Among::Tray),
            _ if kinds.iter().all(|&kind| self.is_taken(kind, group)) => (None, Among::Remaining),
            _ => (self.describe_excluded(kinds, group), Among::Others),
        }
    }

    /// Says that only one kind fits an edge, whose cells may have been named in the sentence before.
    pub(super) fn only_fit(
        &self,
        kind: usize,
        edge: usize,
        is_just_named: bool,
        group: &NoteGroup,
    ) -> Statement {
        let domino = self.names.domino(kind);
        let Requirement { test, mut met_by, exactly } = self.requirement(edge, group);
        met_by.retain(|&other| other != kind);
        let (excluded, among) = self.set_aside(&met_by, group);
        // A short argument spells out even the domino that two known numbers call for.
        let only = match test.filter(|_| exactly.is_none() || self.names.is_in_words()) {
            _ if met_by.len() + 1 == self.position.tray.len() && among != Among::Others => {
                Some(PipsClause::LastDomino { domino })
            }
            test => test.map(|test| PipsClause::OnlyFits { domino, test, among }),
        };
        let only = only.filter(|only| !self.reader.said.has(only));
        let is_latest_pair = self.pair_subjects.last().is_some_and(|&(latest, _)| latest == edge);
        let covers = PipsClause::Covers {
            domino: only.is_none().then_some(domino),
            cells: (!is_just_named).then(|| self.pair(edge)),
        };
        match only {
            // The move itself says where its domino lies.
            Some(only) if is_latest_pair && Some(group.notes[0]) == self.placing_note => {
                Statement::because(excluded, only)
            }
            only => Statement::because(excluded.into_iter().chain(only), covers)
                .so_if(is_just_named || self.uses_last_step(group)),
        }
    }

    /// The reasons why no domino fits an edge.
    pub(super) fn nothing_fits(&self, edge: usize, group: &NoteGroup) -> Vec<PipsClause> {
        let Requirement { test, met_by, exactly } = self.requirement(edge, group);
        let (excluded, among) = self.set_aside(&met_by, group);
        match test.filter(|_| exactly.is_none() || met_by.is_empty()) {
            Some(test) => excluded.into_iter().chain([PipsClause::NoneFits { test, among }]).collect(),
            None => Vec::from_iter(self.describe_excluded(&met_by, group)),
        }
    }
}
