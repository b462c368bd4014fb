//! Validates a request, and chooses where its outline comes from.

use pipsmith_puzzles::pips::MAX_FACE;
use pipsmith_puzzles::{Cell, Level, counted};
use pipsmith_solvers::pips::tile_shape;

use super::constraints::{ClueType, PipsStyle};
use super::dominosa;
use super::outline::{self, Outline, OutlineLimits, OutlineSource, Symmetry};
use super::region::LARGEST_REGION;
use super::request::Request;
use super::stock::{DominoSet, MAX_DOUBLE_NINE_DOMINOES};
use crate::shapes::Shape;
use crate::{GenerateError, Refusal, Stream, refuse};

/// More letters than this cannot fit, since each takes at least one domino. Longer text is refused before it is
/// typeset.
const MAX_LETTERS: usize = MAX_DOUBLE_NINE_DOMINOES;

impl Request {
    /// The default numbers of dominoes: the least, and the weight of each number from there upward.
    fn default_sizes(&self) -> (usize, &'static [usize]) {
        match self.level {
            level if self.style == PipsStyle::Dominosa => (dominosa::default_dominoes(level), &[1]),
            Some(Level::Easy) => (4, &[12, 6, 2]),
            Some(Level::Medium) => (5, &[3, 6, 12, 6, 3, 3, 1, 1]),
            Some(Level::Hard) => (8, &[3, 4, 7, 4, 4, 3, 2, 2, 3]),
            Some(_) => (12, &[1; 7]),
            None => (8, &[1; 5]),
        }
    }

    /// Why no puzzle can meet this request, if that can be told at once.
    pub fn refusal(&self) -> Option<Refusal> {
        self.outline_source(&mut Stream::new(0, 0)).err()
    }

    /// Fails at once if no puzzle can meet this request.
    pub fn validate(&self) -> Result<(), GenerateError> {
        self.refusal().map_or(Ok(()), |refusal| Err(GenerateError::Refused(refusal.reason)))
    }

    /// Validates the request, and returns the source of its outline. `random` picks the number of dominoes if the
    /// request does not set it.
    pub(super) fn outline_source(&self, random: &mut Stream) -> Result<OutlineSource, Refusal> {
        self.check_dominoes()?;
        let outline_source = match &self.shape {
            Some(Shape::Drawn(cells)) => {
                self.check_drawing(cells).map(|()| OutlineSource::Given(cells.clone()))?
            }
            Some(Shape::Named(figure)) => {
                self.fit_drawing("shape", &format!("the {figure}"), &outline::drawings_of_figure(*figure))?
            }
            Some(Shape::Text(text)) if text.words.concat().len() > MAX_LETTERS => {
                return refuse(
                    &["text"],
                    format!("it is far too long for {MAX_DOUBLE_NINE_DOMINOES} dominoes"),
                );
            }
            Some(Shape::Text(text)) => {
                let may_break_words = self.limits.max_size.is_some();
                self.fit_drawing(
                    "text",
                    &text.words.join(" "),
                    &outline::drawings_of_text(&text.words, may_break_words),
                )?
            }
            None => self.random_outline_source(random)?,
        };
        self.check_clues(outline_source.dominoes())?;
        self.check_targets(outline_source.dominoes())?;
        Ok(outline_source)
    }

    /// The requested number of dominoes, if any, and the option that sets it.
    pub(super) fn requested_count(&self) -> Option<(usize, &'static str)> {
        let of_tray = self.tray.as_ref().map(|tray| (tray.len(), "tray"));
        of_tray.or(self.dominoes.map(|dominoes| (dominoes, "dominoes")))
    }

    pub(super) fn most_dominoes(&self) -> usize {
        match &self.tray {
            Some(_) => MAX_DOUBLE_NINE_DOMINOES,
            None => self.set.unwrap_or(DominoSet::DoubleSix).most_dominoes(),
        }
    }

    /// Describes the limit on dominoes, for a message to a user who asked for `wanted`.
    fn describe_limit(&self, wanted: usize) -> String {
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
        refuse(&[option], format!("{dominoes} dominoes: {}", self.describe_limit(dominoes)))
    }

    fn check_dominoes(&self) -> Result<(), Refusal> {
        self.requested_count().map_or(Ok(()), |(dominoes, option)| self.check_count(dominoes, option))?;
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
        if let Err(error) = tile_shape(cells) {
            let obstacle = pipsmith_wording::describe_tiling_error(&error);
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
        if let Some((asked, option)) = self.requested_count().filter(|&(asked, _)| 2 * asked != cells.len()) {
            let reason = format!("the shape holds {}, not {asked}", counted(cells.len() / 2, "domino"));
            return refuse(&["shape", option], reason);
        }
        self.check_limits("shape", "the shape", &[Outline::new(cells.iter().copied())])
    }

    /// Refuses the request if its symmetry and maximum size allow none of the outlines.
    fn check_limits(&self, option: &'static str, name: &str, outlines: &[Outline]) -> Result<(), Refusal> {
        if outlines.iter().any(|outline| self.limits.allow(outline)) {
            return Ok(());
        }
        if let Some(symmetry) =
            self.limits.symmetry.filter(|&wanted| !outlines.iter().any(|outline| outline.has(wanted)))
        {
            let fault = match symmetry {
                Symmetry::Mirror => "has no mirror symmetry",
                Symmetry::Turn => "does not look the same upside down",
                Symmetry::None => "is symmetric",
            };
            return refuse(&[option, "symmetry"], format!("{name} {fault}"));
        }
        let is_symmetric = |outline: &&Outline| self.limits.symmetry.is_none_or(|wanted| outline.has(wanted));
        let mut sizes: Vec<String> =
            outlines.iter().filter(is_symmetric).map(|outline| outline.extent().to_string()).collect();
        sizes.dedup();
        refuse(&[option, "max-size"], format!("{name} needs {} cells", sizes.join(" or ")))
    }

    /// The first of the built-in `drawings` that meets the rest of the request. If a number of dominoes is
    /// requested, a drawing is stretched to that number.
    fn fit_drawing(
        &self,
        option: &'static str,
        name: &str,
        drawings: &[Outline],
    ) -> Result<OutlineSource, Refusal> {
        let given = |outline: &Outline| OutlineSource::Given(outline.cells().to_vec());
        let held = |outline: &Outline| outline.cells().len() / 2;
        let Some((dominoes, count_option)) = self.requested_count() else {
            let mut affordable = drawings.to_vec();
            affordable.retain(|drawing| held(drawing) <= self.most_dominoes());
            if affordable.is_empty() {
                let fewest = drawings.iter().map(held).min().unwrap_or(0);
                return refuse(
                    &[option],
                    format!("{name} takes {fewest} dominoes: {}", self.describe_limit(fewest)),
                );
            }
            self.check_limits(option, name, &affordable)?;
            affordable.retain(|drawing| self.limits.allow(drawing));
            return Ok(given(&affordable[0]));
        };
        if let Some(outline) = outline::resize(drawings, dominoes, self.limits) {
            return Ok(given(&outline));
        }
        let mut options = vec![option, count_option];
        if outline::resize(drawings, dominoes, OutlineLimits::default()).is_some() {
            options.extend(self.limit_options());
        }
        let reason = format!(
            "{name} could not be drawn with {}; as it stands it takes {}",
            counted(dominoes, "domino"),
            drawings.first().map_or(0, held)
        );
        refuse(&options, reason)
    }

    fn limit_options(&self) -> impl Iterator<Item = &'static str> {
        let OutlineLimits { symmetry, max_size, .. } = self.limits;
        symmetry.map(|_| "symmetry").into_iter().chain(max_size.map(|_| "max-size"))
    }

    /// Whether a random outline can be found within the limits. It uses a fixed stream, so that the answer is the
    /// same for every seed.
    fn has_random_outline(&self, dominoes: usize) -> bool {
        self.limits == OutlineLimits::default()
            || outline::choose_outline(dominoes, self.limits, self.theme, &mut Stream::new(0, 0)).is_some()
    }

    fn random_outline_source(&self, random: &mut Stream) -> Result<OutlineSource, Refusal> {
        let random_source =
            |dominoes| OutlineSource::Random { dominoes, limits: self.limits, number: self.theme };
        let area = self.limits.max_size.map_or(usize::MAX, outline::Extent::area);
        let mut options: Vec<&str> = self.limit_options().collect();
        let Some((dominoes, option)) = self.requested_count() else {
            let (least, weights) = self.default_sizes();
            // A small maximum size lowers the number of dominoes, so that the outline need not fill the whole
            // rectangle.
            let most = (area / 5 * 2).max(least.min(area / 2));
            let drawn = most.min(self.dominoes_for_effort(least + random.weighted(weights).unwrap_or(0)));
            let dominoes = (1..=drawn).rev().find(|&dominoes| self.has_random_outline(dominoes));
            return dominoes
                .map(random_source)
                .map_or_else(|| refuse(&options, "no outline of that size and symmetry holds a domino"), Ok);
        };
        if let Some(size) = self.limits.max_size.filter(|_| 2 * dominoes > area) {
            let reason = format!("{size} has room for {}, not {dominoes}", counted(area / 2, "domino"));
            return refuse(&[option, "max-size"], reason);
        }
        if !self.has_random_outline(dominoes) {
            options.insert(0, option);
            return refuse(&options, format!("no such outline of {} was found", counted(dominoes, "domino")));
        }
        Ok(random_source(dominoes))
    }

    fn check_clues(&self, dominoes: usize) -> Result<(), Refusal> {
        if self
            .clues
            .as_ref()
            .is_some_and(|types| types.iter().all(|&clue_type| clue_type == ClueType::Empty))
        {
            return refuse(&["clues"], "the clues must include a type besides empty");
        }
        let constraints = self.constraints(dominoes);
        if self.style == PipsStyle::Dominosa && !constraints.allows(ClueType::Sum) {
            return refuse(&["style", "clues"], "most clues of this style are sums, so allow sums");
        }
        let Some(theme) = self.theme else { return Ok(()) };
        if self.style == PipsStyle::Dominosa {
            return refuse(
                &["style", "theme"],
                "the sums of this style are single faces, which cannot all be alike",
            );
        }
        if !constraints.allows(ClueType::Sum) {
            return refuse(&["theme", "clues"], format!("a target of {theme} is a sum, so allow sums"));
        }
        // If the number of dominoes is drawn at random, the theme must suit the smallest that could be drawn.
        let is_drawn = self.requested_count().is_none() && self.shape.is_none();
        let dominoes = if is_drawn { dominoes.min(self.default_sizes().0) } else { dominoes };
        let (least, _) = constraints.stock.totals(1);
        let (_, most) = constraints.stock.totals(LARGEST_REGION.min(2 * dominoes));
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
