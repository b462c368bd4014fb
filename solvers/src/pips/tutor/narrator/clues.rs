//! Sentences about the clue of one region.

use pipsmith_puzzles::pips::Clue;

use super::faces::{FaceStatement, counted_faces, plurals, with_article};
use super::{Narrator, NoteGroup, all_removed};
use crate::pips::sets::Faces;
use crate::pips::totals::TotalRange;
use crate::pips::tutor::bounds::total;
use crate::pips::tutor::note::{Bound, Claim, NoteId};
use crate::pips::tutor::position::RegionView;
use crate::words::{clauses, count_in_words, grouped, list};

impl RegionView {
    /// What a region with a target still needs, such as `needs 3 more`.
    pub(super) fn remaining_need(&self) -> String {
        self.remaining_need_after(0, !self.placed.is_empty())
    }

    /// What the region needs once some of its uncovered cells are known to total `known`.
    pub(super) fn remaining_need_after(&self, known: i32, is_begun: bool) -> String {
        let more = if is_begun { " more" } else { "" };
        match self.clue {
            _ if self.high == known && is_begun => "can take no more pips".to_owned(),
            Clue::Less(_) => format!("can take at most {}{more}", self.high - known),
            Clue::Greater(_) => format!("needs at least {}{more}", self.low - known),
            _ => format!("needs {}{more}", self.low - known),
        }
    }
}

impl Narrator<'_> {
    pub(super) fn describe_absent(&self, notes: &[NoteId]) -> String {
        let face = |&note: &NoteId| match self.knowledge[note].claim {
            Claim::Nowhere(face) => Some(face),
            _ => None,
        };
        format!("the tray has no {}", list(notes.iter().filter_map(face).collect::<Faces>().iter(), "or"))
    }

    /// Says what follows from a clue and the faces already placed in its region. That holds equally for every
    /// uncovered cell of the region.
    pub(super) fn describe_clue_alone(&mut self, region_index: usize, group: &NoteGroup) -> String {
        let region = &self.position.regions[region_index];
        let removed = all_removed(&self.removed_faces(&group.notes));
        let allowed = self.position.faces_by_clue_alone(region.uncovered[0]);
        if self
            .removed_faces(&group.notes)
            .iter()
            .all(|&(cell, removed)| (self.reader.faces[cell] & removed).is_empty())
        {
            return String::new();
        }
        let statement = match allowed.len() {
            ..=2 => FaceStatement::Is(allowed),
            _ if !region.has_total() => FaceStatement::Not(!allowed),
            _ if removed.lowest() > allowed.highest() => FaceStatement::AtMost(allowed.highest()),
            _ if removed.highest() < allowed.lowest() => FaceStatement::AtLeast(allowed.lowest()),
            _ => FaceStatement::Is(allowed),
        };
        for &cell in &region.uncovered {
            self.reader.faces[cell] = self.reader.faces[cell] & statement.faces();
            self.reader.unconditional_faces[cell] = self.reader.unconditional_faces[cell] & statement.faces();
        }
        let name = self.names.region(region_index);
        let placed: Faces = region.placed.iter().copied().collect();
        let count = region.uncovered.len();
        match region.clue {
            Clue::Equals if count == 1 => format!("{name} needs another {}", placed.lowest()),
            Clue::Equals => format!("{name} needs {} more {}", count_in_words(count), plurals(placed, "or")),
            Clue::Unequal => format!(
                "{name} already has {}",
                list(placed.iter().map(|face| with_article(Faces::only(face))), "and")
            ),
            _ if count == 1 => format!("{name} {}", region.remaining_need()),
            _ if region.high == 0 && !region.placed.is_empty() => {
                format!("{name} {}, so its other cells are 0s", region.remaining_need())
            }
            _ if region.placed.is_empty()
                && (region.high <= allowed.highest() || self.names.name_gives_size(region_index)) =>
            {
                format!("each cell of {name} {}", statement.predicate())
            }
            _ if region.placed.is_empty() => {
                format!("{name} has {} cells, so each {}", count_in_words(count), statement.predicate())
            }
            _ => format!(
                "{name} {} from {} cells, so each {}",
                region.remaining_need(),
                count_in_words(count),
                statement.predicate()
            ),
        }
    }

    /// Says what follows from a clue and from what is known of some of its cells.
    pub(super) fn describe_clue(&mut self, region_index: usize, group: &NoteGroup) -> String {
        let region = &self.position.regions[region_index];
        let domains = self.known_domains(group);
        let lead_in = self.lead_in(region, group, &domains);
        group
            .inline_notes
            .iter()
            .for_each(|&note| self.knowledge.narrow(&mut self.reader.faces, self.knowledge[note].claim));
        let name = self.names.region(region_index);
        let removed_faces = self.removed_faces(&group.notes);
        let outcome = match region.clue {
            Clue::Equals => {
                let removed = all_removed(&removed_faces);
                format!("{name} {}", self.announce_for_equals(region, removed))
            }
            Clue::Unequal => {
                let taken: Faces =
                    region.uncovered.iter().filter_map(|&cell| domains[cell].single()).collect();
                format!("no other cell of {name} is {}", with_article(taken))
            }
            _ => {
                let so_far = match total(&region.placed) {
                    0 => String::new(),
                    total => format!(", which has {total} so far,"),
                };
                format!(
                    "{name}{so_far} {}",
                    self.describe_bound(Bound::Clue(region_index), &domains, &removed_faces)
                )
            }
        };
        format!("{lead_in} {outcome}")
    }

    /// The words that lead from a group's premises to its outcome, such as `the left cell is a 4, so`.
    fn lead_in(&self, region: &RegionView, group: &NoteGroup, domains: &[Faces]) -> String {
        let absent = self.describe_absent(&group.inline_notes);
        if self.follows_from_last_step(group) {
            return if group.inline_notes.is_empty() { "so".to_owned() } else { format!("so, as {absent},") };
        }
        let own: Vec<NoteId> = group
            .premises
            .iter()
            .copied()
            .filter(|&note| !matches!(self.knowledge[note].claim, Claim::Nowhere(_)))
            .collect();
        let own = self.knowledge.domains_given(own);
        let recalled = region
            .uncovered
            .iter()
            .filter(|&&cell| own[cell] != self.position.faces || domains[cell].single().is_some())
            .map(|&cell| (FaceStatement::of(domains[cell], self.position.faces & !domains[cell]), cell));
        let clause = |(statement, cells): (FaceStatement, Vec<usize>)| match cells[..] {
            _ if cells.len() == region.cells.len() => statement.of_each_in(&self.names.cells(&cells)),
            _ => statement
                .of_all(cells.iter().map(|&cell| self.names.cell(cell)).collect(), FaceStatement::predicate),
        };
        let mut lead_in: Vec<String> = grouped(recalled).into_iter().map(clause).collect();
        lead_in.extend((!group.inline_notes.is_empty()).then_some(absent));
        format!("{}, so", clauses(&lead_in))
    }

    /// Tells the reader that the cells of an `=` region have all `removed` some faces.
    pub(super) fn announce_for_equals(&mut self, region: &RegionView, removed: Faces) -> String {
        let common = region.uncovered.iter().fold(!removed, |common, &cell| common & self.reader.faces[cell]);
        let statement = FaceStatement::of(common, removed);
        region
            .uncovered
            .iter()
            .for_each(|&cell| self.reader.faces[cell] = self.reader.faces[cell] & statement.faces());
        self.reader.unnamed_decided_cells.retain(|cell| !region.uncovered.contains(cell));
        match statement {
            FaceStatement::Is(faces) => format!("is made of {}", plurals(faces, "or")),
            FaceStatement::Not(faces) => format!("is not made of {}", plurals(faces, "or")),
            _ => format!("has {} in each cell", statement.amount()),
        }
    }

    /// What a bound asks of the cells of one region, such as `needs at least 3 in its left cell`.
    pub(super) fn describe_bound(
        &mut self,
        bound: Bound,
        domains: &[Faces],
        removed_faces: &[(usize, Faces)],
    ) -> String {
        let position = self.position;
        let statements: Vec<(FaceStatement, usize)> = removed_faces
            .iter()
            .map(|&(cell, removed)| {
                (self.announce(cell, bound.allows(position, domains, cell), removed), cell)
            })
            .collect();
        let need = |(statement, cells): (FaceStatement, Vec<usize>)| {
            let region = position.region(cells[0]);
            match statement {
                _ if region.cells.len() == 1 => statement.need(),
                _ if cells.len() < region.uncovered.len() || cells.len() == 1 => {
                    format!(
                        "{} in {}",
                        statement.need(),
                        list(
                            cells.iter().map(|&cell| self.names.within(cell)),
                            if matches!(statement, FaceStatement::Not(_)) { "or" } else { "and" }
                        )
                    )
                }
                FaceStatement::Not(_) => statement.need(),
                _ if region.placed.is_empty() => format!("{} in each cell", statement.need()),
                _ => format!("{} in each empty cell", statement.need()),
            }
        };
        clauses(&grouped(statements).into_iter().map(need).collect::<Vec<_>>())
    }

    pub(super) fn describe_broken_clue(&self, region_index: usize, domains: &[Faces]) -> String {
        let region = &self.position.regions[region_index];
        let name = self.names.region(region_index);
        let shown: Vec<u8> = region.shown(domains, None).collect();
        let different: Faces = shown.iter().copied().collect();
        let count = |face: u8| shown.iter().filter(|&&other| other == face).count();
        let total_range = TotalRange::of(domains, &region.uncovered, &[]);
        let placed = total(&region.placed);
        match region.clue {
            Clue::Equals if different.is_undecided() => {
                let faces = different.iter().take(2).map(|face| with_article(Faces::only(face)));
                format!("{name} would hold both {}", list(faces, "and"))
            }
            Clue::Equals if !different.is_empty() => {
                format!("so {name} could not be filled with {}", plurals(different, "or"))
            }
            Clue::Equals => format!("no number would suit every cell of {name}"),
            Clue::Unequal => match different.iter().find(|&face| count(face) > 1) {
                Some(face) => format!("{name} would hold {}", counted_faces(count(face), face)),
                None => {
                    format!("{name} could not have {} different numbers", count_in_words(region.cells.len()))
                }
            },
            _ if region.is_one_cell_total() && total_range.least == total_range.most => {
                format!("{name} would get {}", with_article(domains[region.uncovered[0]]))
            }
            _ if total_range.least == total_range.most => {
                format!("{name} would total {}", placed + total_range.least)
            }
            _ if total_range.least > region.high => {
                format!("{name} would total at least {}", placed + total_range.least)
            }
            _ if total_range.most < region.low => {
                format!("{name} would total at most {}", placed + total_range.most)
            }
            _ => {
                let choices = region
                    .uncovered
                    .iter()
                    .map(|&cell| format!("{} in {}", with_article(domains[cell]), self.names.within(cell)));
                format!("{name} cannot make its total with {}", clauses(&choices.collect::<Vec<_>>()))
            }
        }
    }
}
