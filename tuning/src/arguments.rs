//! Range checks for command-line values.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A parser that accepts only the numbers in `range`.
pub fn number_in<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

pub fn multiple_of(
    step: usize,
    range: RangeInclusive<usize>,
) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let number = number_in(range.clone())(text)?;
        number
            .is_multiple_of(step)
            .then_some(number)
            .ok_or_else(|| format!("expected a multiple of {step}"))
    }
}

pub fn one_of(choices: &'static [usize]) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| choices.contains(number));
        number.ok_or_else(|| format!("expected one of {choices:?}"))
    }
}

pub fn share(text: &str) -> Result<f64, String> {
    number_in(0.0..=1.0)(text)
}

/// A count of at least one.
pub fn count(text: &str) -> Result<usize, String> {
    number_in(1..=u32::MAX as usize)(text)
}
