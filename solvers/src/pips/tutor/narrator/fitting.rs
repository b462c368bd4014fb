//! Sentences about which dominoes fit a pair of cells, in the fewest words that single those dominoes out.

use pipsmith_puzzles::pips::{Clue, Domino};

use super::faces::FaceStatement;
use super::{Narrator, NoteGroup};
use crate::pips::sets::Faces;
use crate::pips::totals::TotalRange;
use crate::pips::tutor::note::{Claim, NoteId, Reason};
use crate::words::{distinct, grouped, list};

/// The most dominoes or faces that are listed as the cases of an argument.
pub(super) const MAX_CASES_LISTED: usize = 3;

/// What a domino must be to lie on an edge, as far as the reader knows.
pub(super) struct Requirement {
    /// The requirement in words, such as `has a 4` or `totals 8`. It is empty if any domino would do.
    pub test: String,
    /// The kinds in the tray that meet the requirement.
    pub met_by: Vec<usize>,
    /// The only domino that would meet the requirement, if both faces are known.
    pub exactly: Option<Domino>,
}

impl Narrator<'_> {
    /// The simplest requirement on an edge that leaves the same dominoes as all that a group uses about that
    /// edge.
    pub(super) fn requirement(&self, edge: usize, group: &NoteGroup) -> Requirement {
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
        let mut as_good =
            plainer.filter(|plainer| plainer.met_by == whole.met_by && !plainer.test.is_empty());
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

    /// Where a group forbids dominoes inside a region with a target, clauses that say what the region's other
    /// cells hold. A clause that the reader has had before is left out.
    pub(super) fn remind_of_region_totals(&mut self, group: &NoteGroup) -> Vec<String> {
        let position = self.position;
        let barred = group.inline_notes.iter().filter_map(|&note| match self.knowledge[note].claim {
            Claim::KindNotOnEdge { edge, .. } => Some((position.region_of[position.edges[edge][0]], edge)),
            _ => None,
        });
        let mut new_reminders = Vec::new();
        for (region_index, edges) in grouped(distinct(barred)) {
            let region = &position.regions[region_index];
            let name = self.names.region(region_index);
            let domains = self.known_domains(group);
            let amounts = grouped(edges.into_iter().map(|edge| (self.describe_rest(edge, &domains), edge)));
            let is_uniform = amounts.len() == 1;
            for (held, edges) in amounts {
                let Some(held) = held else { continue };
                let lack = if region.placed.is_empty() {
                    String::new()
                } else {
                    format!(", which {},", region.remaining_need())
                };
                let pairs: Vec<String> = edges.iter().map(|&edge| self.pair(edge)).collect();
                new_reminders.push(match is_uniform && edges.len() > 1 {
                    true => {
                        format!("if one domino lies wholly inside it, the rest of {name}{lack} holds {held}")
                    }
                    false => format!(
                        "if a domino lies on {}, the rest of {name}{lack} holds {held}",
                        pairs.join(", or on ")
                    ),
                });
            }
        }
        new_reminders.retain(|reminder| !self.reader.reminders.contains(reminder));
        self.reader.reminders.extend(new_reminders.iter().cloned());
        new_reminders
    }

    /// What the other uncovered cells of a region hold, such as `at most 6`, if that limits a domino on an edge
    /// inside the region.
    fn describe_rest(&self, edge: usize, domains: &[Faces]) -> Option<String> {
        let position = self.position;
        let pair = position.edges[edge];
        let region = Some(position.region(pair[0]))
            .filter(|region| region.has_total() && region.uncovered.len() > 2)?;
        let rest = TotalRange::of(domains, &region.uncovered, &pair);
        let room = region.room_inside(domains, pair);
        Some(match (room.least > 0, room.most < 2 * position.faces.highest() && rest.least > 0) {
            (false, false) => return None,
            _ if rest.least == rest.most => rest.least.to_string(),
            (true, false) => format!("at most {}", rest.most),
            (false, true) => format!("at least {}", rest.least),
            (true, true) => format!("from {} to {}", rest.least, rest.most),
        })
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
        let mut phrases = Vec::new();
        if let Some(domains) = &inside {
            phrases.push(match region.clue {
                Clue::Equals => "is a double".to_owned(),
                Clue::Unequal => "has two different numbers".to_owned(),
                _ => format!("totals {}", self.totals(region.room_inside(domains, pair))),
            });
        }
        match statements {
            [_, ..] if inside.is_some() && region.clue == Clue::Equals => {
                let both = first & second & position.faces;
                match FaceStatement::of(both, position.faces & !both) {
                    FaceStatement::Is(faces) => {
                        phrases = vec![format!("is a double {}", list(faces.iter(), "or"))]
                    }
                    FaceStatement::Not(faces) => {
                        phrases = vec![format!("is a double other than {}", list(faces.iter(), "or"))]
                    }
                    statement => phrases = vec![format!("is a double of {}", statement.amount())],
                }
            }
            [first, second] if first == second => phrases.push(format!("has {}", first.both_halves())),
            [only] => phrases.push(format!("has {}", only.half())),
            [first, second] => phrases.push(format!("has {} with {}", first.half(), second.half())),
            _ => {}
        }
        Requirement {
            test: list(phrases, "and"),
            met_by: position.tray.iter().copied().filter(meets).collect(),
            exactly: first.single().zip(second.single()).map(|(first, second)| Domino(first, second)),
        }
    }

    /// What a clue requires of a domino on an edge inside its region, such as `equal halves`.
    pub(super) fn need_inside(&self, edge: usize, domains: &[Faces]) -> String {
        let pair = self.position.edges[edge];
        let region = self.position.region(pair[0]);
        match region.clue {
            Clue::Equals => "equal halves".to_owned(),
            Clue::Unequal => "two different numbers".to_owned(),
            _ => format!(
                "a total of {}",
                self.totals(region.room_inside(domains, pair)).trim_start_matches("from ")
            ),
        }
    }

    /// A domino's possible totals in words, such as `8` or `10 or more`.
    fn totals(&self, room: TotalRange) -> String {
        match room {
            _ if room.least == room.most => room.least.to_string(),
            _ if room.least <= 0 => format!("{} or less", room.most),
            _ if room.most >= 2 * self.position.faces.highest() => format!("{} or more", room.least),
            _ => format!("from {} to {}", room.least, room.most),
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
            (Claim::KindOnEdge { kind: own, .. }, _) | (_, Reason::KindUsedUp(own)) => own == kind,
            (Claim::Placed(placement), _) => placement.kind == kind,
            _ => false,
        })
    }

    /// A clause saying that these kinds, which meet the requirement, are excluded for a reason that was given
    /// earlier.
    pub(super) fn describe_excluded(&self, kinds: &[usize], group: &NoteGroup) -> String {
        let are = if kinds.len() == 1 { "is" } else { "are" };
        let are_taken = kinds.iter().all(|&kind| self.is_taken(kind, group));
        let statement = if are_taken { "needed elsewhere" } else { "ruled out there" };
        format!("{} {are} {statement}", self.names.dominoes(kinds, "and"))
    }

    /// A clause saying that only one kind fits an edge.
    pub(super) fn only_fit(&self, kind: usize, edge: usize, group: &NoteGroup) -> String {
        let domino = self.names.domino(kind);
        let Requirement { test, mut met_by, exactly } = self.requirement(edge, group);
        met_by.retain(|&other| other != kind);
        match met_by.len() {
            _ if self.position.tray.len() == 1 => format!("only {domino} is left"),
            _ if exactly.is_some() => format!("that calls for {domino}"),
            0 => format!("only {domino} {test}"),
            _ if test.is_empty() => {
                format!("{}, which leaves {domino}", self.describe_excluded(&met_by, group))
            }
            _ => format!("{}, and of the rest only {domino} {test}", self.describe_excluded(&met_by, group)),
        }
    }

    /// A clause saying that no domino fits an edge.
    pub(super) fn nothing_fits(&self, edge: usize, group: &NoteGroup) -> String {
        let Requirement { test, met_by, exactly } = self.requirement(edge, group);
        let is_in_tray = |domino: Domino| {
            self.position.tray.iter().any(|&kind| self.position.dominoes[kind] == domino.sorted())
        };
        match (exactly, &met_by[..]) {
            (Some(domino), []) if !is_in_tray(domino) => format!("the tray has no {domino}"),
            (Some(_), [_]) => self.describe_excluded(&met_by, group),
            (_, []) => format!("no domino in the tray {test}"),
            _ if test.is_empty() => self.describe_excluded(&met_by, group),
            _ => format!("{}, and no other domino {test}", self.describe_excluded(&met_by, group)),
        }
    }
}
