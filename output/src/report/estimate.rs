//! A number with its confidence interval, and how both are formatted.

use std::fmt;

use crate::table::short;

/// Numbers this large have too many digits to read, and are written in scientific notation.
pub(super) const SCIENTIFIC_THRESHOLD: f64 = 1e7;

/// How a number is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Unit {
    /// Three significant digits, or the whole part if that is longer.
    #[default]
    Plain,
    /// A share of 1, in percent.
    Percent,
}

impl Unit {
    pub fn write(self, number: f64) -> String {
        match self {
            Self::Plain => format_number(number),
            Self::Percent => format_number(100.0 * number) + "%",
        }
    }
}

/// Formats three significant digits or the whole part, with commas. Large numbers use scientific notation.
pub(super) fn format_number(number: f64) -> String {
    let size = number.abs();
    let sign = if number < 0.0 { "−" } else { "" };
    if size >= SCIENTIFIC_THRESHOLD {
        return sign.to_owned() + &scientific(size);
    }
    let text = if size < 1e-4 { format!("{size:.6}") } else { short(size) };
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    match (with_commas(whole), fraction.trim_end_matches('0')) {
        (whole, "") if whole == "0" => whole,
        (whole, "") => format!("{sign}{whole}"),
        (whole, fraction) => format!("{sign}{whole}.{fraction}"),
    }
}

/// Formats a number like 3.2×10¹⁵.
pub(super) fn scientific(number: f64) -> String {
    let text = format!("{number:.1e}");
    let (digits, power) = text.split_once('e').unwrap_or_default();
    match digits.trim_end_matches(".0") {
        "1" => format!("10{}", superscript(power)),
        digits => format!("{digits}×10{}", superscript(power)),
    }
}

fn superscript(power: &str) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    power.chars().filter_map(|digit| Some(DIGITS[digit.to_digit(10)? as usize])).collect()
}

/// Formats a whole number with thousands separators.
pub(super) fn with_commas(number: impl ToString) -> String {
    let digits: Vec<char> = number.to_string().chars().collect();
    digits.rchunks(3).rev().map(String::from_iter).collect::<Vec<_>>().join(",")
}

/// Formats a count with its noun, such as "1,200 nodes".
pub(super) fn count_noun(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", with_commas(count), if count == 1 { "" } else { "s" })
}

/// The ends of a 95% interval. An end is `None` if the sample cannot bound it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    pub low: Option<f64>,
    pub high: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Estimate {
    /// `None` if the value lies among the censored runs.
    pub value: Option<f64>,
    pub interval: Option<Interval>,
    pub unit: Unit,
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self { value: Some(value), interval: None, unit: Unit::Plain }
    }

    /// Takes a value, and the low and high ends of its interval.
    pub fn of<T: Into<f64>>(parts: [Option<T>; 3]) -> Self {
        let [value, low, high] = parts.map(|part| part.map(T::into));
        Self { value, interval: Some(Interval { low, high }), unit: Unit::Plain }
    }

    /// Like [`Self::of`], but returns `None` with no value, and an exact estimate if both ends are missing.
    pub fn from_optional([value, low, high]: [Option<f64>; 3]) -> Option<Self> {
        Some(if low.or(high).is_some() { Self::of([Some(value?), low, high]) } else { Self::exact(value?) })
    }

    /// The interval of an increasing or decreasing function of the value.
    pub fn map(self, function: impl Fn(f64) -> f64) -> Self {
        let [value, low, high] = [self.value, self.low(), self.high()].map(|end| end.map(&function));
        Self::of(if low > high { [value, high, low] } else { [value, low, high] })
    }

    pub fn share(share: f64, low: f64, high: f64) -> Self {
        Self::of([share, low, high].map(Some)).in_percent()
    }

    pub fn in_percent(self) -> Self {
        Self { unit: Unit::Percent, ..self }
    }

    pub fn low(self) -> Option<f64> {
        self.interval.map_or(self.value, |interval| interval.low)
    }

    pub fn high(self) -> Option<f64> {
        self.interval.map_or(self.value, |interval| interval.high)
    }

    /// The logarithm of the value, and the distances from it to the logarithms of the two ends.
    fn logarithms(self) -> Option<[f64; 3]> {
        let low = self.low().filter(|&low| low > 0.0)?.ln();
        let value = self.value?.ln();
        Some([value, value - low, self.high()?.ln() - value])
    }

    /// Whether the interval is closed and above 0, which [`Self::divided_by`] requires.
    pub fn has_positive_interval(self) -> bool {
        self.logarithms().is_some()
    }

    /// The ratio to an independent estimate. Its interval is by Zou and Donner's method: the margins add in
    /// quadrature on the log scale.
    pub fn divided_by(self, other: Self) -> Option<Self> {
        let [top, top_below, top_above] = self.logarithms()?;
        let [bottom, bottom_below, bottom_above] = other.logarithms()?;
        let ratio = top - bottom;
        let ends = [ratio, ratio - top_below.hypot(bottom_above), ratio + top_above.hypot(bottom_below)];
        Some(Self::of(ends.map(|end| Some(end.exp()))))
    }

    /// Given that a quantity falls by this ratio over `distance`, the distance over which it halves.
    pub fn halving_distance(self, distance: f64) -> Option<Self> {
        let halving_distance =
            |ratio: Option<f64>| ratio.filter(|&ratio| ratio > 1.0).map(|ratio| distance / ratio.log2());
        Some(Self::of([
            Some(halving_distance(self.value)?),
            halving_distance(self.high()),
            halving_distance(self.low()),
        ]))
    }

    /// The value for a summary, no more precisely than it is known: "about 1,400", or "between 690 and 12,000".
    pub fn in_words(self) -> String {
        /// An interval whose ends are further apart than this factor is given in place of the value.
        const WIDE: f64 = 1.4;
        let rough = |value: f64| {
            let parts = 10_f64.powf(1.0 - value.abs().log10().floor());
            self.unit.write(if value == 0.0 { value } else { (value * parts).round() / parts })
        };
        match (self.value, self.low(), self.high()) {
            (Some(value), low, high)
                if low == high && rough(value) == self.unit.write(value) && low.is_some() =>
            {
                rough(value)
            }
            (Some(value), Some(low), Some(high)) if (high - low) <= (WIDE - 1.0) * low.abs() => {
                format!("about {}", rough(value))
            }
            (_, Some(0.0) | None, Some(high)) => format!("at most {}", rough(high)),
            (_, Some(low), Some(high)) => format!("between {} and {}", rough(low), rough(high)),
            (_, Some(low), None) => format!("at least {}", rough(low)),
            (Some(value), None, None) => format!("perhaps {}", rough(value)),
            (None, None, None) => "more than could be counted".to_owned(),
        }
    }

    /// Drops the decimals that are small beside the margin. Digits of the whole part are never dropped.
    fn rounded(self) -> Self {
        let margins =
            [self.low(), self.high()].into_iter().filter_map(|end| Some((end? - self.value?).abs()));
        let Some(margin) = margins.filter(|&margin| margin > 0.0).reduce(f64::min) else { return self };
        let least = if self.unit == Unit::Percent { 100.0 } else { 1.0 };
        let parts = 10_f64.powf(-(margin / 2.0).log10().floor()).max(least);
        // A value that is not 0 must not be rounded to 0.
        let round = |end: f64| Some((end * parts).round() / parts).filter(|&end| end != 0.0).unwrap_or(end);
        let ends = [self.value, self.low(), self.high()].map(|end| end.map(round));
        Self { unit: self.unit, ..Self::of(ends) }
    }

    /// Formats the value with its interval, like `12 (9 to 15)`. An interval of zero width is left out.
    pub fn with_interval(self) -> String {
        let value = self.without_interval();
        let Some(Interval { low, high }) = self.interval.filter(|_| self.value.is_some()) else {
            return value;
        };
        match [low, high].map(|end| end.map(|end| self.unit.write(end))) {
            [Some(low), Some(high)] if low == high => value,
            [Some(low), Some(high)] => format!("{value} ({low} to {high})"),
            [Some(low), None] => format!("{value} ({low} or more)"),
            [None, Some(high)] => format!("{value} ({high} or less)"),
            [None, None] => format!("{value} (too few samples for an interval)"),
        }
    }

    /// Formats the value alone.
    pub fn without_interval(self) -> String {
        match (self.value, self.low()) {
            (Some(value), _) => self.unit.write(value),
            (None, Some(low)) => format!("at least {}", self.unit.write(low)),
            (None, None) => "unknown, as runs were cut off".to_owned(),
        }
    }
}

/// The rounded value with its interval, for a caption.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rounded().with_interval())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        let numbers = [0.0, 0.5, 12.345, 1234.5678, -0.000_012_3, -1e-9, 1e7, 3.2e15];
        assert_eq!(
            numbers.map(format_number),
            ["0", "0.5", "12.3", "1,235", "−0.000012", "0", "10⁷", "3.2×10¹⁵"]
        );
        assert_eq!(Estimate::share(0.001, 0.00027, 0.0026).with_interval(), "0.1% (0.027% to 0.26%)");
        assert_eq!(Estimate::of([92.7, 44.2, 783.1].map(Some)).to_string(), "93 (44 to 783)");
        let in_words = |parts: [u32; 3]| Estimate::of(parts.map(Some)).in_words();
        assert_eq!(in_words([1390, 1300, 1480]), "about 1,400");
        assert_eq!(in_words([1390, 689, 11_687]), "between 690 and 12,000");
        assert_eq!([in_words([3, 3, 3]), in_words([0, 0, 1])], ["3", "at most 1"]);
        assert_eq!(Estimate::of([Some(9), Some(7), None]).to_string(), "9 (7 or more)");
        assert_eq!(Estimate::of([None, Some(7), None]).to_string(), "at least 7");
    }

    #[test]
    fn a_ratio_adds_margins_in_squares_and_needs_closed_intervals() {
        let within =
            |value: f64, margin: f64| Estimate::of([0.0, -margin, margin].map(|by| Some(value * by.exp())));
        let ratio = within(80.0, 0.3).divided_by(within(10.0, 0.4)).unwrap();
        assert_eq!(ratio.to_string(), within(8.0, 0.5).to_string());
        assert_eq!(Estimate::exact(8.0).halving_distance(300.0).unwrap().to_string(), "100");
        assert_eq!(Estimate::of([Some(9), Some(7), None]).divided_by(ratio), None);
        assert_eq!(ratio.divided_by(Estimate::of([Some(1), Some(0), Some(2)])), None);
    }
}
