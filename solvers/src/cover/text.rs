//! The text form of a problem: a line of items, with a `|` before any secondary items, and then one option on
//! each line.

use std::collections::hash_map::Entry;
use std::fmt;
use std::str::FromStr;

use rustc_hash::{FxHashMap, FxHashSet};

use super::problem::{Colour, Primary, Problem, ProblemError, Secondary};

/// Why a text is not an exact cover problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseError {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong with the line.
    pub cause: String,
}

/// The number of a line, from 1, and its text.
type SourceLine<'a> = (usize, &'a str);

#[derive(Clone, Copy)]
enum Declared {
    Primary(Primary),
    Secondary(Secondary),
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, range) in &self.primaries {
            match (range.start(), range.end()) {
                (1, 1) => write!(f, "{name} ")?,
                (low, high) => write!(f, "{name}[{low}:{high}] ")?,
            }
        }
        write!(f, "|")?;
        self.secondaries.iter().try_for_each(|name| write!(f, " {name}"))?;
        for option in &self.options {
            let weights =
                option.weights.iter().map(|&(item, weight)| match &self.primaries[item.0 as usize].0 {
                    name if weight == 1 => name.clone(),
                    name => format!("{name}={weight}"),
                });
            let colours = option.colours.iter().map(|&(item, colour)| {
                let name = &self.secondaries[item.0 as usize];
                colour.map_or_else(|| name.clone(), |colour| format!("{name}:{}", colour.0))
            });
            write!(f, "\n{}", weights.chain(colours).collect::<Vec<_>>().join(" "))?;
        }
        Ok(())
    }
}

impl FromStr for Problem {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse_with_lines(text).map(|(problem, _)| problem)
    }
}

impl Problem {
    /// Reads the text form. Also returns the source line of each option.
    pub fn parse_with_lines(text: &str) -> Result<(Self, Vec<SourceLine<'_>>), ParseError> {
        let mut lines =
            (1..).zip(text.lines().map(str::trim)).filter(|(_, text)| !text.is_empty()).peekable();
        let (start, header) = loop {
            let (line, text) = lines.next().unwrap_or((1, ""));
            if is_header(text, lines.peek().map(|&(_, next)| next)) {
                break (line, text);
            }
        };
        let mut problem = Self::default();
        let items = problem.declare(header).map_err(|cause| ParseError { line: start, cause })?;
        let mut colours_by_name = FxHashMap::default();
        let mut sources = Vec::new();
        for (line, option) in lines {
            if !option.starts_with('#') || items.contains_key(first_name(option)) {
                problem
                    .read_option(option, &items, &mut colours_by_name)
                    .map_err(|cause| ParseError { line, cause })?;
                sources.resize(problem.option_count(), (line, option));
            }
        }
        Ok((problem, sources))
    }
}

/// The item that a line names first.
fn first_name(line: &str) -> &str {
    line.split(|c: char| c.is_whitespace() || "[=:".contains(c)).next().unwrap_or_default()
}

/// Whether a line is the header, which declares the items. Names may start with `#`, as comments do, so such a
/// line is the header only if the next line uses no other names.
fn is_header(line: &str, next: Option<&str>) -> bool {
    let names: FxHashSet<&str> = line.split_whitespace().map(first_name).collect();
    let uses_only_these_names =
        |next: &str| next.split_whitespace().all(|word| names.contains(first_name(word)));
    !line.starts_with('#') || (first_name(line).len() > 1 && next.is_some_and(uses_only_these_names))
}

impl Problem {
    fn declare<'a>(&mut self, header: &'a str) -> Result<FxHashMap<&'a str, Declared>, String> {
        if header.is_empty() {
            return Err("there is no line of items".to_owned());
        }
        let (primaries, secondaries) = header.split_once('|').unwrap_or((header, ""));
        let words = primaries.split_whitespace().map(|word| (word, true));
        let mut items = FxHashMap::default();
        for (word, primary) in words.chain(secondaries.split_whitespace().map(|word| (word, false))) {
            let (name, bounds) = word.split_once('[').filter(|_| primary).unwrap_or((word, "1:1]"));
            let bounds = bounds.strip_suffix(']').and_then(|bounds| bounds.split_once(':'));
            let range = bounds.and_then(|(low, high)| Some(low.parse().ok()?..=high.parse().ok()?));
            let valid = !name.is_empty() && !name.contains(['[', ']', '=', ':', '|']);
            let range = range.filter(|range| valid && !range.is_empty());
            let range = range.ok_or_else(|| {
                format!("{word:?} is not an item: write name, or name[low:high] for a primary one")
            })?;
            let Entry::Vacant(slot) = items.entry(name) else {
                return Err(format!("{name:?} is declared twice"));
            };
            slot.insert(if primary {
                Declared::Primary(self.add_primary(name, range))
            } else {
                Declared::Secondary(self.add_secondary(name))
            });
        }
        Ok(items)
    }

    fn read_option<'a>(
        &mut self,
        text: &'a str,
        items: &FxHashMap<&str, Declared>,
        colours_by_name: &mut FxHashMap<&'a str, Colour>,
    ) -> Result<(), String> {
        let mut weights = Vec::new();
        let mut colours = Vec::new();
        for word in text.split_whitespace() {
            let (name, suffix) = word.split_at(word.find(['=', ':']).unwrap_or(word.len()));
            let misused = || format!("{word:?}: a primary item takes =WEIGHT, a secondary one :COLOUR");
            match *items.get(name).ok_or_else(|| format!("{name:?} is not a declared item"))? {
                Declared::Primary(item) if suffix.is_empty() => weights.push((item, 1)),
                Declared::Primary(item) => weights
                    .push((item, suffix.strip_prefix('=').and_then(|w| w.parse().ok()).ok_or_else(misused)?)),
                Declared::Secondary(item) if suffix.is_empty() => colours.push((item, None)),
                Declared::Secondary(item) => {
                    let next = Colour(colours_by_name.len() as u32);
                    colours.push((
                        item,
                        Some(
                            *colours_by_name
                                .entry(suffix.strip_prefix(':').ok_or_else(misused)?)
                                .or_insert(next),
                        ),
                    ));
                }
            }
        }
        match self.add_option(&weights, &colours) {
            // The format allows an option with no primary item, and never chooses it.
            Ok(_) | Err(ProblemError::NoPrimary) => Ok(()),
            Err(error) => Err(error.to_string()),
        }
    }
}
