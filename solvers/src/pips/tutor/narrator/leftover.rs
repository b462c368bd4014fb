//! Sentences about the pips that the exact sums leave for all other cells.

use pipsmith_puzzles::pips::Clue;

use super::{Narrator, NoteGroup, Statement, all_removed};
use crate::collect::grouped;
use crate::pips::sets::Faces;
use crate::pips::totals::TotalRange;
use crate::pips::tutor::note::Bound;
use crate::reason::pips::{Detail, PipsClause, Total};

/// The ends of a [`TotalRange`] that an argument uses.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ends {
    Least,
    Most,
    Both,
}

impl Ends {
    fn of(self, TotalRange { least, most }: TotalRange) -> Total {
        match self {
            _ if least == most => Total::Exactly { pips: least },
            Self::Least => Total::AtLeast { pips: least },
            Self::Most => Total::AtMost { pips: most },
            Self::Both => Total::Between { least, most },
        }
    }

    fn opposite(self) -> Self {
        match self {
            Self::Least => Self::Most,
            Self::Most => Self::Least,
            Self::Both => Self::Both,
        }
    }
}

impl Narrator<'_> {
    /// What the regions with no exact sum hold, leaving out the region `except`; `None` if it is no limit. Each
    /// region's share is given if one figure says it.
    fn describe_inexact_regions(
        &self,
        domains: &[Faces],
        except: Option<usize>,
        ends: Ends,
    ) -> Option<PipsClause> {
        let range = self.position.inexact_range(domains, except);
        let end = |range: TotalRange| if ends == Ends::Least { range.least } else { range.most };
        let shares = self.position.inexact_ranges(domains, except).filter(|&(_, share)| end(share) > 0);
        let shares = shares
            .map(|(region, share)| Detail::Share { pips: end(share), region: self.names.region(region) });
        let shares =
            if ends == Ends::Both && range.least < range.most { Vec::new() } else { shares.collect() };
        (end(range) > 0).then(|| PipsClause::OthersHold { total: ends.of(range), shares })
    }

    pub(super) fn describe_leftover(&mut self, group: &NoteGroup, is_conflict: bool) -> Vec<Statement> {
        let position = self.position;
        let domains = self.known_domains(group);
        let (tray, totals) = (position.pips_in_tray(), position.pips_for_sums());
        let leftover = tray - totals;
        let mut statements = vec![PipsClause::LeftoverPips { tray, totals, leftover }.into()];
        if is_conflict || Bound::Leftover.fails(position, &domains) {
            self.reader.has_seen_conflict = true;
            let ends = if position.inexact_range(&domains, None).least > leftover {
                Ends::Least
            } else {
                Ends::Most
            };
            let held = self.describe_inexact_regions(&domains, None, ends);
            statements.push(Statement::because(held, PipsClause::LeftoverFails { leftover }));
            return statements;
        }
        let losses =
            self.removed_faces(&group.notes).into_iter().map(|loss| (position.region_of[loss.0], loss));
        for (region, removed_faces) in grouped(losses) {
            statements.extend(self.describe_share(region, leftover, &domains, &removed_faces));
        }
        statements
    }

    /// Says how much of the `leftover` the other regions leave for one region, and what follows for that region's
    /// cells.
    fn describe_share(
        &mut self,
        region_index: usize,
        leftover: i32,
        domains: &[Faces],
        removed_faces: &[(usize, Faces)],
    ) -> Vec<Statement> {
        let position = self.position;
        let region = &position.regions[region_index];
        let rest = position.inexact_range(domains, Some(region_index));
        let allowed = Bound::Leftover.allows(position, domains, removed_faces[0].0);
        let removed = all_removed(removed_faces);
        let ends = match (removed.lowest() < allowed.lowest(), removed.highest() > allowed.highest()) {
            _ if rest.least == rest.most || allowed.is_empty() => Ends::Both,
            (true, false) => Ends::Most,
            (false, true) => Ends::Least,
            _ => Ends::Both,
        };
        // The outcome may rely only on the ends of the range that the text gives.
        let implied = match ends {
            Ends::Most => Faces::between(allowed.lowest(), position.faces.highest()),
            Ends::Least => Faces::between(0, allowed.highest()),
            Ends::Both => allowed,
        };
        let held = self.describe_inexact_regions(domains, Some(region_index), ends);
        let outcomes = match region.clue {
            _ if region.uncovered.len() == 1 => {
                return vec![
                    Statement::because(held, self.tell(region.uncovered[0], implied, removed)).so_if(true),
                ];
            }
            Clue::Equals => vec![self.announce_for_equals(region_index, removed | !implied)],
            Clue::Empty => {
                removed_faces.iter().map(|&(cell, removed)| self.tell(cell, Faces::ALL, removed)).collect()
            }
            _ => vec![self.describe_bound(Bound::Leftover, domains, removed_faces)],
        };
        let share = TotalRange { least: (leftover - rest.most).max(0), most: (leftover - rest.least).max(0) };
        let share = PipsClause::RegionGets {
            region: self.names.region(region_index),
            total: ends.opposite().of(share),
        };
        let outcomes = outcomes.into_iter().map(|outcome| Statement::from(outcome).so_if(true));
        [Statement::because(held, share).so_if(true)].into_iter().chain(outcomes).collect()
    }
}
