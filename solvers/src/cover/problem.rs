//! A weighted exact cover problem with colours: its items and its options.

use std::ops::RangeInclusive;

/// An item whose chosen weights must total within its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Primary(pub(super) u32);

/// An item that chosen options may share only if they give it one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Secondary(pub(super) u32);

/// What an option asks of a secondary item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour(pub u32);

/// An option, by the order in which it was added, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OptionId(pub usize);

/// Why an option cannot be added.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProblemError {
    /// The option has no primary item.
    #[error("an option needs a primary item")]
    NoPrimary,
    /// The option has a weight of 0.
    #[error("a weight must be at least 1")]
    ZeroWeight,
    /// The option names an item twice.
    #[error("an option names an item twice")]
    Repeated,
    /// The option names an item of another problem.
    #[error("an option names an item that the problem lacks")]
    NotAPuzzle,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct CoverOption {
    pub weights: Vec<(Primary, u32)>,
    pub colours: Vec<(Secondary, Option<Colour>)>,
}

/// A solution is a set of options that brings every primary item into its range and agrees on colours.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problem {
    pub(super) primaries: Vec<(String, RangeInclusive<u32>)>,
    pub(super) secondaries: Vec<String>,
    pub(super) options: Vec<CoverOption>,
}

impl Problem {
    /// Adds a primary item. The name is used only in the text form.
    pub fn add_primary(&mut self, name: impl Into<String>, range: RangeInclusive<u32>) -> Primary {
        self.primaries.push((name.into(), range));
        Primary(self.primaries.len() as u32 - 1)
    }

    /// Adds a secondary item.
    pub fn add_secondary(&mut self, name: impl Into<String>) -> Secondary {
        self.secondaries.push(name.into());
        Secondary(self.secondaries.len() as u32 - 1)
    }

    /// Adds an option. A secondary item with no colour may be touched by no other chosen option.
    pub fn add_option(
        &mut self,
        weights: &[(Primary, u32)],
        colours: &[(Secondary, Option<Colour>)],
    ) -> Result<OptionId, ProblemError> {
        let primaries = weights.iter().map(|(item, _)| (item.0 as usize, self.primaries.len(), true));
        let mut items: Vec<_> = primaries
            .chain(colours.iter().map(|(item, _)| (item.0 as usize, self.secondaries.len(), false)))
            .collect();
        items.sort_unstable();
        let errors = [
            (weights.is_empty(), ProblemError::NoPrimary),
            (weights.iter().any(|&(_, weight)| weight == 0), ProblemError::ZeroWeight),
            (items.windows(2).any(|pair| pair[0] == pair[1]), ProblemError::Repeated),
            (items.iter().any(|(index, count, _)| index >= count), ProblemError::NotAPuzzle),
        ];
        if let Some((_, error)) = errors.into_iter().find(|(applies, _)| *applies) {
            return Err(error);
        }
        self.options.push(CoverOption { weights: weights.to_vec(), colours: colours.to_vec() });
        Ok(OptionId(self.options.len() - 1))
    }

    /// The number of options.
    pub fn option_count(&self) -> usize {
        self.options.len()
    }
}
