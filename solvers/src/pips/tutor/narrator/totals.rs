//! Sentences that compare the total of a region with the highest and lowest halves in the tray.

use super::faces::{counted_faces, with_article};
use super::tray::MAX_WORDS_TO_NAME_CELLS;
use super::{Narrator, NoteGroup, all_removed};
use crate::pips::sets::Faces;
use crate::pips::tutor::bounds::{Extremes, total};
use crate::pips::tutor::note::Bound;
use crate::pips::tutor::position::RegionView;
use crate::words::{count_in_words, list, sentence, word_count};

impl Extremes {
    /// The extreme that misses the total of a region, as the word `lowest` or `highest`, with its halves.
    fn failing_end(&self, region: &RegionView) -> (&'static str, &[u8]) {
        if self.exceed(region) { ("lowest", &self.lowest) } else { ("highest", &self.highest) }
    }
}

impl Narrator<'_> {
    /// The domains by which a group counts the tray. A group with no premises counts the tray as the player sees
    /// it.
    pub(super) fn domains_for_counting(&self, group: &NoteGroup) -> Vec<Faces> {
        if group.premises.is_empty() { self.knowledge.domains_given([]) } else { self.known_domains(group) }
    }

    /// The cells outside a region that are known to need a half that it could have taken.
    pub(super) fn cells_competing_with(&self, region_index: usize, domains: &[Faces]) -> Vec<usize> {
        let usable = self.position.regions[region_index].usable(domains);
        let competes = |&cell: &usize| {
            self.position.region_of[cell] != region_index
                && domains[cell].single().is_some_and(|face| usable.contains(face))
        };
        self.position.uncovered.iter().copied().filter(competes).collect()
    }

    /// What a region needs from its undecided cells, such as `the 9 needs 5 from two cells`.
    fn describe_need(&self, region_index: usize, extremes: &Extremes) -> String {
        let region = &self.position.regions[region_index];
        let name = self.names.region(region_index);
        let undecided = extremes.lowest.len();
        let cells = format!("{} cell{}", count_in_words(undecided), if undecided == 1 { "" } else { "s" });
        match undecided == region.cells.len() {
            true if self.names.name_gives_size(region_index) => format!("{name} {}", region.remaining_need()),
            true => format!("{name} has {cells}"),
            false if undecided == region.uncovered.len() => {
                format!("{name} {} from {cells}", region.remaining_need())
            }
            false => {
                format!("{name} {} from its other {cells}", region.remaining_need_after(extremes.known, true))
            }
        }
    }

    /// A name for the `halves` at an `extreme`, such as `the highest halves in the tray`.
    fn name_halves(
        &self,
        region_index: usize,
        domains: &[Faces],
        (extreme, halves): (&str, &[u8]),
    ) -> String {
        let position = self.position;
        let region = &position.regions[region_index];
        // Only a face more extreme than the last of these halves would change which halves are taken.
        let matters = |face: u8| {
            halves.last().is_some_and(|&last| if extreme == "lowest" { face < last } else { face > last })
        };
        let spare = position.spare(domains);
        let skips_unusable = (position.faces & !region.usable(domains))
            .iter()
            .any(|face| matters(face) && spare[usize::from(face)] > 0);
        let mut cells_competing_with = self.cells_competing_with(region_index, domains);
        cells_competing_with.retain(|&cell| domains[cell].single().is_some_and(matters));
        let is_begun = region.uncovered.iter().any(|&cell| domains[cell].single().is_some());
        let noun = if halves.len() == 1 { "half" } else { "halves" };
        let fit = if skips_unusable { " that it can take" } else { "" };
        match self.names.cells(&cells_competing_with) {
            _ if cells_competing_with.is_empty() && (skips_unusable || is_begun) => {
                format!("the {extreme} spare {noun}{fit}")
            }
            _ if cells_competing_with.is_empty() => format!("the {extreme} {noun} in the tray"),
            cells if word_count(&cells) <= MAX_WORDS_TO_NAME_CELLS => {
                format!(
                    "after serving {cells}, the {extreme} {noun}{}",
                    if skips_unusable { fit } else { " left" }
                )
            }
            _ => format!("the {extreme} spare {noun}{fit}"),
        }
    }

    /// A clause such as `the highest halves in the tray are 6, 5 and 5`.
    fn describe_halves(
        &self,
        region_index: usize,
        domains: &[Faces],
        end @ (_, halves): (&str, &[u8]),
    ) -> String {
        let verb = if halves.len() == 1 { "is" } else { "are" };
        format!("{} {verb} {}", self.name_halves(region_index, domains, end), list(halves, "and"))
    }

    /// A clause saying that a region cannot make its total from the tray, if it cannot.
    fn missed_total(&mut self, region_index: usize, domains: &[Faces]) -> Option<String> {
        let region = &self.position.regions[region_index];
        let clause = match self.position.extremes(region, domains) {
            None => format!(
                "the tray would have too few spare halves that suit {}",
                self.names.region(region_index)
            ),
            Some(extremes) if !extremes.miss_total(region) => return None,
            Some(extremes) if extremes.lowest.is_empty() => self.describe_broken_clue(region_index, domains),
            Some(extremes) => {
                let end @ (_, halves) = extremes.failing_end(region);
                format!(
                    "{}, but {}{}",
                    self.describe_need(region_index, &extremes),
                    self.describe_halves(region_index, domains, end),
                    which_make(halves)
                )
            }
        };
        self.reader.has_seen_conflict = true;
        Some(clause)
    }

    pub(super) fn describe_tray_halves(&mut self, region_index: usize, group: &NoteGroup) -> String {
        let position = self.position;
        let domains = self.domains_for_counting(group);
        let premise_domains = self.knowledge.domains_given(group.premises.iter().copied());
        if let Some(conflict) = self
            .missed_total(region_index, &domains)
            .or_else(|| self.missed_total(region_index, &premise_domains))
        {
            return conflict;
        }
        let mut removed_faces = self.removed_faces(&group.notes);
        removed_faces.retain(|&(cell, _)| domains[cell].is_undecided());
        let (Some(extremes), Some(&(first, _))) =
            (position.extremes(&position.regions[region_index], &domains), removed_faces.first())
        else {
            return String::new();
        };
        let allowed = Bound::TrayHalves(region_index).allows(position, &domains, first);
        let removed = all_removed(&removed_faces);
        // The bound on one cell comes from the halves that all the region's other undecided cells could get.
        let others = extremes.lowest.len() - 1;
        let ends = [
            (removed.lowest() < allowed.lowest(), "highest", &extremes.highest[..others], "at most"),
            (removed.highest() > allowed.highest(), "lowest", &extremes.lowest[..others], "at least"),
        ];
        let describe_end = |(_, extreme, halves, limit): (bool, &str, &[u8], &str)| {
            let description = self.describe_halves(region_index, &domains, (extreme, halves));
            match others {
                1 => sentence(&description),
                _ => sentence(&format!(
                    "{description}, so any {} cells hold {limit} {}",
                    count_in_words(others),
                    total(halves)
                )),
            }
        };
        let mut sentences = vec![sentence(&self.describe_need(region_index, &extremes))];
        sentences.extend(ends.into_iter().filter(|&(matters, ..)| matters).map(describe_end));
        let outcome = format!(
            "{} {}",
            self.names.region(region_index),
            self.describe_bound(Bound::TrayHalves(region_index), &domains, &removed_faces)
        );
        if others == 0 { format!("so {outcome}") } else { format!("{} So {outcome}", sentences.join(" ")) }
    }

    /// Says that a region needs every spare half with a face.
    pub(super) fn describe_needs_all_spare(
        &mut self,
        region_index: usize,
        face: u8,
        group: &NoteGroup,
    ) -> String {
        let position = self.position;
        let region = &position.regions[region_index];
        let known_domains = self.domains_for_counting(group);
        if let Some(conflict) = self.missed_total(region_index, &known_domains) {
            return conflict;
        }
        let domains = match position.needs_every(region, face, &known_domains) {
            true => known_domains,
            false => self.knowledge.domains_given(group.premises.iter().copied()),
        };
        let Some(extremes) = position.extremes_without(region, face, &domains) else { return String::new() };
        for &cell in position
            .uncovered
            .iter()
            .filter(|&&cell| position.region_of[cell] != region_index && domains[cell].is_undecided())
        {
            self.reader.faces[cell] = self.reader.faces[cell] & !Faces::only(face);
        }
        let (extreme, halves) = extremes.failing_end(region);
        let spare = position.spare(&domains)[usize::from(face)];
        let is_owed = spare < position.supply[usize::from(face)];
        let stock = format!("{}{}", counted_faces(spare, face), if is_owed { " to spare" } else { "" });
        let (lack, all) = if spare == 1 { ("Without it", "that") } else { ("With one fewer", "them all") };
        let limit = if extreme == "lowest" { "at least" } else { "at most" };
        let sum = halves.iter().map(u8::to_string).collect::<Vec<_>>().join("+");
        format!(
            "{}, and the tray has {stock}. {lack}, the spare halves that suit those cells make {limit} {sum} = {}. So {} takes {all}, and no other cell gets {}",
            self.describe_need(region_index, &extremes),
            total(halves),
            self.names.region(region_index),
            with_article(Faces::only(face)),
        )
    }
}

fn which_make(halves: &[u8]) -> String {
    if halves.len() > 1 { format!(", which make {}", total(halves)) } else { String::new() }
}
