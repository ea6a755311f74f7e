//! The first lines of a list, from which its format is worked out.

use super::lines::{counted_line, split_line, without_bom};
use super::shape::Shape;

pub const SAMPLE_LINES: usize = 1000;
/// The lines above a list's first hash, or its header, that may be a title.
pub const MAX_TITLE_LINES: usize = 3;

pub struct Sample<'a> {
    pub text: &'a [u8],
    /// What else has been read.
    beyond: &'a [u8],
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
        Self { text: &head[..head.len() - rest.len()], beyond: rest, lines }
    }

    /// The share of the lines that pass `test`, from 0 to 1.
    pub fn share(&self, test: impl Fn(&SampleLine) -> bool) -> f64 {
        share(&self.lines, test)
    }

    /// Sorting a list as text brings the phrases that begin with a number to its top. Others follow them.
    pub fn is_sorted_phrases(&self) -> bool {
        let all = self.text.split(|byte| *byte == b'\n').chain(self.beyond.split(|byte| *byte == b'\n'));
        let lines: Vec<&[u8]> = all.map(<[u8]>::trim_ascii).filter(|line| !line.is_empty()).collect();
        self.lines.is_sorted_by_key(|line| line.text) && share(&lines, |line| counted_line(line).is_none()) >= 0.1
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
