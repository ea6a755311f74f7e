//! Looks out for another format appended to a list that began as plain passwords.

use super::Problem;
use super::lines::is_control;
use super::shape::{Shape, is_user_and_password};

/// Real lists hold the odd line of any shape, so it takes a run of them.
pub struct PlainWatch<'a> {
    has_nul: bool,
    /// What the latest lines suggest, and how many in a row did.
    suspicion: Option<Problem>,
    run: u32,
    first_field: &'a [u8],
}

impl<'a> PlainWatch<'a> {
    pub fn over(text: &[u8]) -> Self {
        Self { has_nul: memchr::memchr(0, text).is_some(), suspicion: None, run: 0, first_field: &[] }
    }

    #[inline]
    pub fn check(&mut self, line: &'a [u8], shape: Shape) -> Result<(), Problem> {
        if shape == Shape::Text && !self.has_nul {
            self.run = 0;
            return Ok(());
        }
        let Some((suspicion, tolerated)) = self.suspect(line, shape) else {
            self.run = 0;
            return Ok(());
        };
        if self.suspicion.as_ref() != Some(&suspicion) {
            self.run = 0;
        }
        // Sorting brings together `love,1`, `love,2` and so on, which is no sign of columns.
        let first_field = line.split(|byte| b":;,|\t ".contains(byte)).next().unwrap_or(line);
        let is_sorted_neighbour = suspicion == Problem::ColumnsAmongPasswords && first_field == self.first_field;
        self.run += u32::from(!is_sorted_neighbour || self.run == 0);
        self.first_field = first_field;
        let suspicion = self.suspicion.insert(suspicion);
        if self.run > tolerated { Err(suspicion.clone()) } else { Ok(()) }
    }

    /// What a line suggests, and how many such lines in a row may be chance.
    fn suspect(&self, line: &[u8], shape: Shape) -> Option<(Problem, u32)> {
        Some(match shape {
            _ if self.has_nul && line.iter().any(is_control) => (Problem::Binary, 2),
            Shape::Hash { has_count: true, .. } | Shape::RangeLine(_) | Shape::Account => {
                (Problem::HashesAmongPasswords, 0)
            }
            // Sorted lists have long stretches of passwords that are MD5s.
            Shape::Hash { kind: sieve::HashKind::Sha1, .. } => (Problem::HashesAmongPasswords, 16),
            Shape::CountFirst if line.starts_with(b" ") => (Problem::CountsAmongPasswords, 2),
            Shape::Login(_) => (Problem::ColumnsAmongPasswords, 2),
            Shape::Pair(parting) if parting.separator == b' ' && !is_user_and_password(line, parting) => return None,
            Shape::Pair(_) | Shape::CountFirst | Shape::CountLast | Shape::Json => (Problem::ColumnsAmongPasswords, 5),
            _ => return None,
        })
    }
}
