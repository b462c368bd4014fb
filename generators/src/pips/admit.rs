//! Finds at once what cannot be met in a request, and otherwise the ground that its puzzle stands on.

use pipsmith_puzzles::pips::MAX_FACE;
use pipsmith_puzzles::{Cell, Level, counted};
use pipsmith_solvers::pips::tile_shape;

use super::Request;
use super::brief::ClueType;
use super::draft::LARGEST_REGION;
use super::outline::{self, Bounds, Ground, Outline, Symmetry};
use super::stock::{DominoSet, MAX_DOUBLE_NINE_DOMINOES};
use crate::Stream;
use crate::shapes::Shape;

/// More letters than this cannot fit, since each takes at least one domino. Longer text is not even set.
const MOST_LETTERS: usize = MAX_DOUBLE_NINE_DOMINOES;

/// Why no puzzle can meet a request.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
#[non_exhaustive]
pub struct Refusal {
    /// The option at fault, or those that conflict, by the names that the command line has for them.
    pub options: Vec<&'static str>,
    /// The cause, and what to do about it.
    pub reason: String,
}

fn refuse<T>(options: &[&'static str], reason: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal { options: options.to_vec(), reason: reason.into() })
}

/// The default sizes of a level: the least, and how often it and each one above it is drawn.
fn usual_sizes(level: Option<Level>) -> (usize, &'static [usize]) {
    match level {
        Some(Level::Easy) => (4, &[12, 6, 2]),
        Some(Level::Medium) => (5, &[3, 6, 12, 6, 3, 3, 1, 1]),
        Some(Level::Hard) => (8, &[3, 4, 7, 4, 4, 3, 2, 2, 3]),
        Some(_) => (12, &[1; 7]),
        None => (8, &[1; 5]),
    }
}

impl Request {
    /// Checks the request. `random` picks the number of dominoes, if the request leaves that open.
    pub(super) fn ground(&self, random: &mut Stream) -> Result<Ground, Refusal> {
        self.check_dominoes()?;
        let ground = match &self.shape {
            Some(Shape::Drawn(cells)) => self.check_drawing(cells).map(|()| Ground::Given(cells.clone()))?,
            Some(Shape::Named(figure)) => {
                self.fit("shape", &format!("the {figure}"), &outline::drawings_of_figure(*figure))?
            }
            Some(Shape::Text(text)) if text.words.concat().len() > MOST_LETTERS => {
                return refuse(
                    &["text"],
                    format!("it is far too long for {MAX_DOUBLE_NINE_DOMINOES} dominoes"),
                );
            }
            Some(Shape::Text(text)) => {
                let may_break_words = self.bounds.max_size.is_some();
                self.fit(
                    "text",
                    &text.words.join(" "),
                    &outline::drawings_of_text(&text.words, may_break_words),
                )?
            }
            None => self.free_ground(random)?,
        };
        self.check_clues(ground.dominoes())?;
        Ok(ground)
    }

    /// The number of dominoes, if it is asked for, and the option that does so.
    fn count(&self) -> Option<(usize, &'static str)> {
        let of_tray = self.tray.as_ref().map(|tray| (tray.len(), "tray"));
        of_tray.or(self.dominoes.map(|dominoes| (dominoes, "dominoes")))
    }

    fn most_dominoes(&self) -> usize {
        match &self.tray {
            Some(_) => MAX_DOUBLE_NINE_DOMINOES,
            None => self.set.unwrap_or(DominoSet::DoubleSix).most_dominoes(),
        }
    }

    /// The limit on dominoes, in words, for one who wants this many.
    fn limit(&self, wanted: usize) -> String {
        match self.most_dominoes() {
            most if wanted > MAX_DOUBLE_NINE_DOMINOES && most < MAX_DOUBLE_NINE_DOMINOES => {
                format!(
                    "the limit is 1 to {most}, and even a double-nine set stops at {MAX_DOUBLE_NINE_DOMINOES}"
                )
            }
            MAX_DOUBLE_NINE_DOMINOES => format!("the limit is 1 to {MAX_DOUBLE_NINE_DOMINOES}"),
            most => format!(
                "the limit is 1 to {most}, a double-six set; set 9, the double-nine, allows {MAX_DOUBLE_NINE_DOMINOES}"
            ),
        }
    }

    fn check_count(&self, dominoes: usize, option: &'static str) -> Result<(), Refusal> {
        if (1..=self.most_dominoes()).contains(&dominoes) {
            return Ok(());
        }
        refuse(&[option], format!("{dominoes} dominoes: {}", self.limit(dominoes)))
    }

    fn check_dominoes(&self) -> Result<(), Refusal> {
        self.count().map_or(Ok(()), |(dominoes, option)| self.check_count(dominoes, option))?;
        let Some(tray) = &self.tray else { return Ok(()) };
        if let Some(asked) = self.dominoes.filter(|&asked| asked != tray.len()) {
            let reason = format!("the tray has {}, not {asked}", counted(tray.len(), "domino"));
            return refuse(&["tray", "dominoes"], reason);
        }
        let top = tray.iter().map(|domino| domino.sorted().1).max().unwrap_or(0);
        match self.set {
            _ if top > MAX_FACE => {
                refuse(&["tray"], format!("it has a {top}, and faces go up to {MAX_FACE}"))
            }
            Some(set) if top > set.top_face() => {
                refuse(&["tray", "set"], format!("the tray has a {top}, and the set's faces go up to {set}"))
            }
            _ => Ok(()),
        }
    }

    fn check_drawing(&self, cells: &[Cell]) -> Result<(), Refusal> {
        self.check_count(cells.len().div_ceil(2), "shape")?;
        if let Err(obstacle) = tile_shape(cells) {
            let odd = format!("the shape has {}, an odd number; ", counted(cells.len(), "cell"));
            let odd = if cells.len() % 2 == 1 { &odd } else { "" };
            return refuse(
                &["shape"],
                format!(
                    "dominoes cannot tile it. To mend it, {}. Why: {odd}{obstacle}",
                    outline::advice(cells)
                ),
            );
        }
        if let Some((asked, option)) = self.count().filter(|&(asked, _)| 2 * asked != cells.len()) {
            let reason = format!("the shape holds {}, not {asked}", counted(cells.len() / 2, "domino"));
            return refuse(&["shape", option], reason);
        }
        self.check_bounds("shape", "the shape", &[Outline::new(cells.iter().copied())])
    }

    /// Refuses if the bounds allow none of the outlines.
    fn check_bounds(&self, option: &'static str, name: &str, outlines: &[Outline]) -> Result<(), Refusal> {
        if outlines.iter().any(|outline| self.bounds.allow(outline)) {
            return Ok(());
        }
        if let Some(symmetry) =
            self.bounds.symmetry.filter(|&wanted| !outlines.iter().any(|one| one.has(wanted)))
        {
            let fault = match symmetry {
                Symmetry::Mirror => "has no mirror symmetry",
                Symmetry::Turn => "does not look the same upside down",
                Symmetry::None => "is symmetric",
            };
            return refuse(&[option, "symmetry"], format!("{name} {fault}"));
        }
        let is_symmetric = |one: &&Outline| self.bounds.symmetry.is_none_or(|wanted| one.has(wanted));
        let mut sizes: Vec<String> =
            outlines.iter().filter(is_symmetric).map(|one| one.extent().to_string()).collect();
        sizes.dedup();
        refuse(&[option, "max-size"], format!("{name} needs {} cells", sizes.join(" or ")))
    }

    /// The first of our drawings that meets the rest of the request, stretched if a count is asked for.
    fn fit(&self, option: &'static str, name: &str, drawings: &[Outline]) -> Result<Ground, Refusal> {
        let given = |outline: &Outline| Ground::Given(outline.cells().to_vec());
        let held = |outline: &Outline| outline.cells().len() / 2;
        let Some((dominoes, count_option)) = self.count() else {
            let mut affordable = drawings.to_vec();
            affordable.retain(|drawing| held(drawing) <= self.most_dominoes());
            if affordable.is_empty() {
                let fewest = drawings.iter().map(held).min().unwrap_or(0);
                return refuse(&[option], format!("{name} takes {fewest} dominoes: {}", self.limit(fewest)));
            }
            self.check_bounds(option, name, &affordable)?;
            affordable.retain(|drawing| self.bounds.allow(drawing));
            return Ok(given(&affordable[0]));
        };
        if let Some(outline) = outline::resize(drawings, dominoes, self.bounds) {
            return Ok(given(&outline));
        }
        let mut options = vec![option, count_option];
        if outline::resize(drawings, dominoes, Bounds::default()).is_some() {
            options.extend(self.bound_options());
        }
        let reason = format!(
            "{name} could not be drawn with {}; as it stands it takes {}",
            counted(dominoes, "domino"),
            drawings.first().map_or(0, held)
        );
        refuse(&options, reason)
    }

    pub(super) fn bound_options(&self) -> impl Iterator<Item = &'static str> {
        let Bounds { symmetry, max_size } = self.bounds;
        symmetry.map(|_| "symmetry").into_iter().chain(max_size.map(|_| "max-size"))
    }

    /// Whether an outline turns up within the bounds. The answer is the same for every seed.
    fn can_invent(&self, dominoes: usize) -> bool {
        self.bounds == Bounds::default()
            || outline::invent(dominoes, self.bounds, self.theme, &mut Stream::new(0, 0)).is_some()
    }

    fn free_ground(&self, random: &mut Stream) -> Result<Ground, Refusal> {
        let invented = |dominoes| Ground::Invented { dominoes, bounds: self.bounds, number: self.theme };
        let area = self.bounds.max_size.map_or(usize::MAX, outline::Extent::area);
        let mut options: Vec<&str> = self.bound_options().collect();
        let Some((dominoes, option)) = self.count() else {
            let (least, weights) = usual_sizes(self.level);
            // Within a small room the puzzle shrinks, to leave its outline some air.
            let most = (area / 5 * 2).max(least.min(area / 2));
            let drawn = most.min(least + random.weighted(weights).unwrap_or(0));
            let dominoes = (1..=drawn).rev().find(|&dominoes| self.can_invent(dominoes));
            return dominoes
                .map(invented)
                .map_or_else(|| refuse(&options, "no outline of that size and symmetry holds a domino"), Ok);
        };
        if let Some(room) = self.bounds.max_size.filter(|_| 2 * dominoes > area) {
            let reason = format!("{room} has room for {}, not {dominoes}", counted(area / 2, "domino"));
            return refuse(&[option, "max-size"], reason);
        }
        if !self.can_invent(dominoes) {
            options.insert(0, option);
            return refuse(&options, format!("no such outline of {} was found", counted(dominoes, "domino")));
        }
        Ok(invented(dominoes))
    }

    fn check_clues(&self, dominoes: usize) -> Result<(), Refusal> {
        if self.clues.as_ref().is_some_and(|types| types.iter().all(|&kind| kind == ClueType::Empty)) {
            return refuse(&["clues"], "the clues must include a type besides empty");
        }
        let Some(theme) = self.theme else { return Ok(()) };
        let brief = self.brief();
        if !brief.allows(ClueType::Sum) {
            return refuse(&["theme", "clues"], format!("a target of {theme} is a sum, so allow sums"));
        }
        // With no count asked for, the answer must hold for every size that could be drawn.
        let is_drawn = self.count().is_none() && self.shape.is_none();
        let dominoes = if is_drawn { dominoes.min(usual_sizes(self.level).0) } else { dominoes };
        let (least, _) = brief.stock.totals(1);
        let (_, most) = brief.stock.totals(LARGEST_REGION.min(2 * dominoes));
        if (least..=most).contains(&theme) {
            return Ok(());
        }
        let options: &[&str] = if self.tray.is_some() { &["theme", "tray"] } else { &["theme"] };
        refuse(
            options,
            format!(
                "the theme must be from {least} to {most}, which is what a region of these dominoes can add up to"
            ),
        )
    }
}
