//! Sentences about the pips that the exact sums leave for all other cells.

use pipsmith_puzzles::pips::Clue;

use super::{Point, Teller, all_lost};
use crate::pips::sets::Faces;
use crate::pips::totals::Span;
use crate::pips::tutor::note::Bound;
use crate::words::{clauses, grouped};

/// One end of what some cells can total.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Least,
    Most,
}

impl End {
    fn of(self, span: Span) -> i32 {
        match self {
            Self::Least => span.least,
            Self::Most => span.most,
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

impl Teller<'_> {
    /// A total outside the exact sums and how it is made up, such as `16 (4 in the <5, 12 in the =)`.
    fn shares(&self, view: &[Faces], except: Option<usize>, end: End) -> String {
        let shares = self.table.inexact_spans(view, except).filter(|&(_, span)| end.of(span) > 0);
        let total = end.of(self.table.inexact_span(view, except));
        match &shares.collect::<Vec<_>>()[..] {
            [] => total.to_string(),
            [(zone, _)] => format!("{total} (in {})", self.names.zone(*zone)),
            several => {
                let share = |&(zone, span)| format!("{} in {}", end.of(span), self.names.zone(zone));
                format!("{total} ({})", several.iter().map(share).collect::<Vec<_>>().join(", "))
            }
        }
    }

    pub(super) fn leftover(&mut self, point: &Point, is_clash: bool) -> String {
        let table = self.table;
        let view = self.outlook(point);
        let tray = table.pips_in_tray();
        let sums = table.pips_for_sums();
        let leftover = tray - sums;
        let opening = match std::mem::replace(&mut self.reader.has_leftover, true) {
            true => format!("the cells outside the exact sums share {leftover} pips"),
            false if sums == 0 => format!("the tray has {tray} pips, all for cells outside the exact sums"),
            false => format!(
                "the tray has {tray} pips and the exact sums still need {sums}, which leaves {leftover} for the other cells"
            ),
        };
        if is_clash || Bound::Leftover.fails(table, &view) {
            self.reader.is_stuck = true;
            let end = if table.inexact_span(&view, None).least > leftover { End::Least } else { End::Most };
            return format!(
                "{opening}, but they would hold {} {}",
                end.words(),
                self.shares(&view, None, end)
            );
        }
        let by_zone =
            grouped(self.losses(&point.notes).into_iter().map(|loss| (table.zone_of[loss.0], loss)));
        let portions = by_zone.into_iter().map(|(zone, losses)| self.portion(zone, leftover, &view, &losses));
        [opening].into_iter().chain(portions).collect::<Vec<_>>().join(". ")
    }

    /// What the other zones leave of the `leftover` for one, and what follows for its cells.
    fn portion(&mut self, nth: usize, leftover: i32, view: &[Faces], losses: &[(usize, Faces)]) -> String {
        let table = self.table;
        let zone = &table.zones[nth];
        let name = self.names.zone(nth);
        let rest = table.inexact_span(view, Some(nth));
        let (first, _) = losses[0];
        let allowed = Bound::Leftover.allows(table, view, first);
        let lost = all_lost(losses);
        let is_exact = rest.least == rest.most;
        let ends: &[End] = match (lost.lowest() < allowed.lowest(), lost.highest() > allowed.highest()) {
            _ if is_exact => &[End::Least],
            (true, false) => &[End::Most],
            (false, true) => &[End::Least],
            _ => &[End::Least, End::Most],
        };
        let amount =
            |end: End, figure: String| if is_exact { figure } else { format!("{} {figure}", end.words()) };
        let held: Vec<String> =
            ends.iter().map(|&end| amount(end, self.shares(view, Some(nth), end))).collect();
        let left: Vec<String> = ends
            .iter()
            .map(|&end| amount(end.opposite(), (leftover - end.of(rest)).max(0).to_string()))
            .collect();
        let left = left.join(" and ");
        // Only the ends that are told may be drawn on.
        let is_told = |end: End| is_exact || ends.contains(&end);
        let reach = Faces::between(
            if is_told(End::Most) { allowed.lowest() } else { 0 },
            if is_told(End::Least) { allowed.highest() } else { table.faces.highest() },
        );
        let reach = if allowed.is_empty() { allowed } else { reach };
        let outcome = match zone.clue {
            Clue::Equals => format!("it {}", self.announce_alike(zone, lost | table.faces & !reach)),
            Clue::Empty if zone.free.len() == 1 => {
                format!("it {}", self.announce(first, reach, lost).predicate())
            }
            Clue::Empty => {
                let fates = losses.iter().map(|&(cell, lost)| {
                    let fate = self.announce(cell, Faces::ALL, lost);
                    format!("{} {}", self.names.cell(cell), fate.predicate())
                });
                clauses(&fates.collect::<Vec<_>>())
            }
            _ => format!("it {}", self.needs_of(Bound::Leftover, view, losses)),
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
