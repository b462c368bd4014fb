//! Maps values to coordinates along an axis, and chooses its ticks.

use crate::report::estimate::{SCIENTIFIC_THRESHOLD, Unit, scientific};

/// The most intervals between ticks that leave room for their labels on a phone.
const MAX_HORIZONTAL_INTERVALS: f64 = 5.0;
const MAX_VERTICAL_INTERVALS: f64 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::report) enum Scale {
    Linear,
    Log,
    /// Logarithmic above this value and linear below it, so that 0 can be shown.
    LogFromZero(f64),
}

#[derive(Clone, Debug)]
pub(in crate::report) struct Axis {
    label: &'static str,
    scale: Scale,
    unit: Unit,
    /// The smallest and largest values that the axis must show.
    range: Option<(f64, f64)>,
}

impl Axis {
    pub fn new(label: &'static str, scale: Scale) -> Self {
        Self { label, scale, unit: Unit::Plain, range: None }
    }

    pub fn in_percent(self) -> Self {
        Self { unit: Unit::Percent, ..self }
    }

    pub fn including(mut self, value: f64) -> Self {
        self.extend_to(value);
        self
    }

    /// Whether this scale can show a value. A log scale cannot show 0.
    pub(super) fn can_show(&self, value: f64) -> bool {
        value.is_finite() && (self.scale != Scale::Log || value > 0.0)
    }

    pub(super) fn extend_to(&mut self, value: f64) {
        if self.can_show(value) {
            let (least, most) = self.range.unwrap_or((value, value));
            self.range = Some((least.min(value), most.max(value)));
        }
    }

    pub(super) fn extend_to_match(&mut self, other: &Self) {
        other.range.into_iter().flat_map(<[f64; 2]>::from).for_each(|end| self.extend_to(end));
    }

    pub(super) fn label(&self) -> String {
        match self.scale {
            Scale::Linear => self.label.to_owned(),
            Scale::Log | Scale::LogFromZero(_) => format!("{} (log scale)", self.label),
        }
    }

    /// Places the axis between two coordinates. It is vertical if `to` is less than `from`.
    pub(super) fn place(&self, from: f64, to: f64) -> PlacedAxis {
        let (least, most) = self.range.unwrap_or((1.0, 1.0));
        let gaps = if to < from { MAX_VERTICAL_INTERVALS } else { MAX_HORIZONTAL_INTERVALS };
        let ticks = match self.scale {
            Scale::Linear => even_ticks(least.min(0.0), most, gaps),
            Scale::Log => log_ticks(least, most, gaps),
            Scale::LogFromZero(unit) => {
                [vec![0.0], log_ticks(10.0 * unit, most.max(100.0 * unit), gaps - 1.0)].concat()
            }
        };
        let start = ticks.iter().copied().fold(least, f64::min);
        let end = ticks.iter().copied().fold(most, f64::max);
        // If the largest tick needs scientific notation, every tick above 1 uses it.
        let label = |tick| {
            if end >= SCIENTIFIC_THRESHOLD && tick > 1.0 { scientific(tick) } else { self.unit.write(tick) }
        };
        let ticks = ticks.into_iter().map(|tick| (tick, label(tick))).collect();
        PlacedAxis { scale: self.scale, start, end, from, to, ticks }
    }
}

/// Multiples of a round step, from the first that is not below `least` to the first that is not below `most`.
fn even_ticks(least: f64, most: f64, gaps: f64) -> Vec<f64> {
    let rough = (most - least).max(1e-9) / gaps;
    let magnitude = 10_f64.powf(rough.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|digit| digit * magnitude);
    let step = steps.into_iter().find(|&step| step >= 0.999 * rough).unwrap_or(10.0 * magnitude);
    let first = (least / step).ceil() as i32;
    let last = ((most / step - 1e-9).ceil() as i32).max(first + 1);
    (first..=last).map(|nth| f64::from(nth) * step).collect()
}

/// Powers of ten that enclose the values. A short range also gets 2 and 5 times each power.
fn log_ticks(least: f64, most: f64, gaps: f64) -> Vec<f64> {
    let first = (least.log10() + 1e-9).floor() as i32;
    let last = ((most.log10() - 1e-9).ceil() as i32).max(first + 1);
    let powers = (first..=last).map(|power| 10_f64.powi(power));
    let fine: Vec<f64> = powers.flat_map(|power| [power, 2.0 * power, 5.0 * power]).collect();
    let from = fine.iter().rposition(|&tick| tick <= least).unwrap_or(0);
    let to = fine.iter().position(|&tick| tick >= most).unwrap_or(0).max(from + 1);
    if (to - from) as f64 <= gaps {
        return fine[from..=to].to_vec();
    }
    let stride = (f64::from(last - first) / gaps).ceil() as usize;
    (first..last + stride as i32).step_by(stride).map(|power| 10_f64.powi(power)).collect()
}

/// An axis with its coordinates on the canvas.
pub(super) struct PlacedAxis {
    scale: Scale,
    start: f64,
    end: f64,
    pub from: f64,
    pub to: f64,
    pub ticks: Vec<(f64, String)>,
}

impl PlacedAxis {
    /// The coordinate of a value, or `None` if a log scale cannot show it.
    pub fn at(&self, value: f64) -> Option<f64> {
        let [start, end, value] = [self.start, self.end, value].map(|value| match self.scale {
            Scale::Linear => value,
            Scale::Log => value.ln(),
            Scale::LogFromZero(unit) => (value.abs() / unit).ln_1p().copysign(value),
        });
        value.is_finite().then(|| self.from + (self.to - self.from) * (value - start) / (end - start))
    }

    /// The coordinate and the label of each tick.
    pub fn tick_marks(&self) -> impl Iterator<Item = (f64, &str)> {
        self.ticks.iter().filter_map(|(value, label)| Some((self.at(*value)?, label.as_str())))
    }
}
