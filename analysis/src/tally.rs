//! What sampled experiments record: histograms of whole numbers, which add up exactly in any order.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How often each value was seen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Histogram(BTreeMap<u32, u64>);

impl Histogram {
    pub fn add(&mut self, value: u32, times: u64) {
        let seen = self.0.entry(value).or_default();
        *seen = seen.saturating_add(times);
    }

    /// Each value with its frequency, lowest first.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u64)> + Clone {
        self.0.iter().map(|(&value, &times)| (value, times))
    }

    pub fn times(&self, value: u32) -> u64 {
        self.0.get(&value).copied().unwrap_or(0)
    }

    pub fn total(&self) -> u64 {
        self.0.values().fold(0, |total, &times| total.saturating_add(times))
    }

    /// The value at a rank, counted from 1 in rising order.
    pub fn at_rank(&self, rank: u64) -> Option<u32> {
        let mut passed = 0_u64;
        self.iter().find_map(|(value, times)| {
            passed = passed.saturating_add(times);
            (passed >= rank).then_some(value)
        })
    }

    /// The mean, and the square of its standard error.
    pub fn mean(&self) -> (f64, f64) {
        let total = self.total().max(1) as f64;
        let moment = |of: &dyn Fn(f64) -> f64| {
            self.iter().map(|(v, times)| of(v.into()) * times as f64).sum::<f64>() / total
        };
        let mean = moment(&|value| value);
        (mean, moment(&|value| (value - mean).powi(2)) / (total - 1.0).max(1.0))
    }
}

/// The histograms of one group of samples, indexed by measure. Each experiment numbers its own measures.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Tally(Vec<Histogram>);

impl Tally {
    fn get_mut(&mut self, measure: usize) -> &mut Histogram {
        self.0.resize_with(self.0.len().max(measure + 1), Histogram::default);
        &mut self.0[measure]
    }

    pub fn record(&mut self, measure: usize, value: u32) {
        self.get_mut(measure).add(value, 1);
    }

    pub fn get(&self, measure: usize) -> &Histogram {
        static EMPTY: Histogram = Histogram(BTreeMap::new());
        self.0.get(measure).unwrap_or(&EMPTY)
    }

    pub fn merged(mut self, other: &Self) -> Self {
        for (measure, histogram) in other.0.iter().enumerate() {
            histogram.iter().for_each(|(value, times)| self.get_mut(measure).add(value, times));
        }
        self
    }
}
