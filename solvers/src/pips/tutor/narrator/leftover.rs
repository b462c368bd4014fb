//! Sentences about the pips that the exact sums leave for all other cells.

use pipsmith_puzzles::pips::Clue;

use super::{Narrator, NoteGroup, all_removed};
use crate::pips::sets::Faces;
use crate::pips::totals::TotalRange;
use crate::pips::tutor::note::Bound;
use crate::words::{clauses, grouped};

/// One end of a [`TotalRange`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Least,
    Most,
}

impl End {
    fn of(self, total_range: TotalRange) -> i32 {
        match self {
            Self::Least => total_range.least,
            Self::Most => total_range.most,
        }
    }

    fn words(self) -> &'static str {
        match self {
            Self::Least => "at least",
            Self::Most => "at most",
        }
    }

    fn opposite(self) -> Self {
        match self {
            Self::Least => Self::Most,
            Self::Most => Self::Least,
        }
    }
}

impl Narrator<'_> {
    /// A total outside the exact sums and its parts, such as `16 (4 in the <5, 12 in the =)`.
    fn describe_total(&self, domains: &[Faces], except: Option<usize>, end: End) -> String {
        let shares =
            self.position.inexact_ranges(domains, except).filter(|&(_, total_range)| end.of(total_range) > 0);
        let total = end.of(self.position.inexact_range(domains, except));
        match &shares.collect::<Vec<_>>()[..] {
            [] => total.to_string(),
            [(region, _)] => format!("{total} (in {})", self.names.region(*region)),
            several => {
                let share = |&(region, total_range)| {
                    format!("{} in {}", end.of(total_range), self.names.region(region))
                };
                format!("{total} ({})", several.iter().map(share).collect::<Vec<_>>().join(", "))
            }
        }
    }

    pub(super) fn describe_leftover(&mut self, group: &NoteGroup, is_conflict: bool) -> String {
        let position = self.position;
        let domains = self.known_domains(group);
        let tray = position.pips_in_tray();
        let sums = position.pips_for_sums();
        let leftover = tray - sums;
        let opening = match std::mem::replace(&mut self.reader.knows_leftover, true) {
            true => format!("the cells outside the exact sums share {leftover} pips"),
            false if sums == 0 => format!("the tray has {tray} pips, all for cells outside the exact sums"),
            false => format!(
                "the tray has {tray} pips and the exact sums still need {sums}, which leaves {leftover} for the other cells"
            ),
        };
        if is_conflict || Bound::Leftover.fails(position, &domains) {
            self.reader.has_seen_conflict = true;
            let end =
                if position.inexact_range(&domains, None).least > leftover { End::Least } else { End::Most };
            return format!(
                "{opening}, but they would hold {} {}",
                end.words(),
                self.describe_total(&domains, None, end)
            );
        }
        let by_region = grouped(
            self.removed_faces(&group.notes).into_iter().map(|loss| (position.region_of[loss.0], loss)),
        );
        let per_region = by_region
            .into_iter()
            .map(|(region, removed_faces)| self.describe_share(region, leftover, &domains, &removed_faces));
        [opening].into_iter().chain(per_region).collect::<Vec<_>>().join(". ")
    }

    /// Says how much of the `leftover` the other regions leave for one region, and what follows for that region's
    /// cells.
    fn describe_share(
        &mut self,
        region_index: usize,
        leftover: i32,
        domains: &[Faces],
        removed_faces: &[(usize, Faces)],
    ) -> String {
        let position = self.position;
        let region = &position.regions[region_index];
        let name = self.names.region(region_index);
        let rest = position.inexact_range(domains, Some(region_index));
        let (first, _) = removed_faces[0];
        let allowed = Bound::Leftover.allows(position, domains, first);
        let removed = all_removed(removed_faces);
        let is_exact = rest.least == rest.most;
        let ends: &[End] = match (removed.lowest() < allowed.lowest(), removed.highest() > allowed.highest())
        {
            _ if is_exact => &[End::Least],
            (true, false) => &[End::Most],
            (false, true) => &[End::Least],
            _ => &[End::Least, End::Most],
        };
        let amount =
            |end: End, figure: String| if is_exact { figure } else { format!("{} {figure}", end.words()) };
        let held: Vec<String> = ends
            .iter()
            .map(|&end| amount(end, self.describe_total(domains, Some(region_index), end)))
            .collect();
        let left: Vec<String> = ends
            .iter()
            .map(|&end| amount(end.opposite(), (leftover - end.of(rest)).max(0).to_string()))
            .collect();
        let left = left.join(" and ");
        // The outcome may rely only on the ends of the range that the text gives.
        let is_given = |end: End| is_exact || ends.contains(&end);
        let implied = Faces::between(
            if is_given(End::Most) { allowed.lowest() } else { 0 },
            if is_given(End::Least) { allowed.highest() } else { position.faces.highest() },
        );
        let implied = if allowed.is_empty() { allowed } else { implied };
        let outcome = match region.clue {
            Clue::Equals => {
                format!("it {}", self.announce_for_equals(region, removed | position.faces & !implied))
            }
            Clue::Empty if region.uncovered.len() == 1 => {
                format!("it {}", self.announce(first, implied, removed).predicate())
            }
            Clue::Empty => {
                let statements = removed_faces.iter().map(|&(cell, removed)| {
                    let statement = self.announce(cell, Faces::ALL, removed);
                    format!("{} {}", self.names.cell(cell), statement.predicate())
                });
                clauses(&statements.collect::<Vec<_>>())
            }
            _ => format!("it {}", self.describe_bound(Bound::Leftover, domains, removed_faces)),
        };
        match ends.iter().all(|end| end.of(rest) == 0) {
            true => format!("That is {left} for {name}, so {outcome}"),
            false => format!(
                "Of those {leftover}, {} go elsewhere, which leaves {left} for {name}, so {outcome}",
                held.join(" and ")
            ),
        }
    }
}
