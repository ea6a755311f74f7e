//! The first lines of a list, from which its format is worked out.

use super::lines::{split_line, without_bom};
use super::shape::Shape;

pub const SAMPLE_LINES: usize = 1000;
/// The lines above a list's first hash, or its header, that may be a title.
pub const MAX_TITLE_LINES: usize = 3;

pub struct Sample<'a> {
    pub text: &'a [u8],
    /// Without the blank ones.
    pub lines: Vec<SampleLine<'a>>,
}

pub struct SampleLine<'a> {
    pub number: u64,
    pub offset: usize,
    pub text: &'a [u8],
    pub shape: Shape,
}

impl<'a> Sample<'a> {
    pub fn of(head: &'a [u8]) -> Self {
        let (mut lines, mut rest, mut number) = (Vec::new(), head, 0);
        while !rest.is_empty() && lines.len() < SAMPLE_LINES {
            let (offset, (line, after)) = (head.len() - rest.len(), split_line(rest));
            (rest, number) = (after, number + 1);
            let text = without_bom(line);
            if !text.trim_ascii().is_empty() {
                lines.push(SampleLine { number, offset, text, shape: Shape::of(text) });
            }
        }
        Self { text: &head[..head.len() - rest.len()], lines }
    }

    /// The share of the lines that pass `test`, from 0 to 1.
    pub fn share(&self, test: impl Fn(&SampleLine) -> bool) -> f64 {
        share(&self.lines, test)
    }

    pub fn first_line(&self) -> u64 {
        self.lines.first().map_or(1, |line| line.number)
    }
}

impl SampleLine<'_> {
    /// Or the rule under a heading.
    pub fn is_comment(&self) -> bool {
        self.text.starts_with(b"#") || self.text.iter().all(|byte| b"-= ".contains(byte))
    }
}

/// The share of `items` that pass `test`, from 0 to 1.
pub fn share<T>(items: &[T], test: impl Fn(&T) -> bool) -> f64 {
    items.iter().filter(|item| test(item)).count() as f64 / items.len().max(1) as f64
}

/// Whether `numbers` fall as the counts of a ranked list do.
pub fn are_falling(numbers: &[u32]) -> bool {
    numbers.is_sorted_by(|higher, lower| higher >= lower) && numbers.first() > numbers.last()
}
