//! A page's count record: its keys' exact counts, in little more than their entropy.
//!
//! Each count that occurs in the page has a code, short for a common count and long for a rare one. The codes are
//! stored in a ladder of ribbons. The first rung gives every key the first few bits of its code, the next rung gives
//! a few more bits to only those keys whose code goes on, and so on. Each rung lists the counts whose codes end there.

use std::num::NonZeroU32;

use super::geometry::{BLOCK_SLOTS, CHECKSUM_BYTES, PAGE_SLOTS, sector_checksum};
use super::ribbon::{Equation, Ribbon};

pub const OFFSET_BYTES: usize = 8;
/// With its checksum. Real ones are under 3 KB.
pub const MAX_RECORD_BYTES: u64 = u16::MAX as u64;
pub const MAX_CODE_BITS: u32 = 16;
/// The order of the code in which a rung's number of slots is written.
pub const SLOTS_ORDER: u32 = 8;

/// Ties a record's CRC to its file and its page, so that a damaged offset cannot lead to a record that passes.
pub fn record_checksum(payload_crc: u32, identity: u64, page: u32) -> [u8; CHECKSUM_BYTES] {
    sector_checksum(payload_crc, !identity, page)
}

/// The count of the key that has `fingerprint`, and `equation` in its page of `page_slots`. None if the record is
/// malformed. A stranger gets some count of the page, or 1.
pub fn decode(record: &[u8], fingerprint: u64, mut equation: Equation, page_slots: usize) -> Option<NonZeroU32> {
    let mut bits = Bits { bytes: record, position: 0 };
    let (mut slots, mut code, mut code_bits) = (page_slots, 0, 0);
    for rung in 0..bits.number(0)? {
        // The first rung is solved along with the page itself, and has the same equations.
        if rung > 0 {
            slots = BLOCK_SLOTS + bits.number_up_to(SLOTS_ORDER, (PAGE_SLOTS - BLOCK_SLOTS) as u32)? as usize;
            equation = Ribbon::new(slots, u8::try_from(bits.number(0)?).ok()?).equation(fingerprint);
        }
        let width = bits.number_up_to(0, MAX_CODE_BITS - code_bits)?;
        code_bits += width;
        code <<= width;
        for bit in 0..width {
            code |= ((bits.peek(equation.start) & equation.coefficients).count_ones() % 2) << bit;
            bits.position += slots;
        }

        let (listed, order) = (bits.number(0)?, bits.number_up_to(0, 31)?);
        let mut count = 0u32;
        for _ in 0..listed.min(code + 1) {
            count = count.checked_add(bits.number(order)?)?.checked_add(1)?;
        }
        if code < listed {
            return NonZeroU32::new(count);
        }
        code -= listed;
    }
    Some(NonZeroU32::MIN)
}

/// Bits in order, from the lowest of the first byte.
struct Bits<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl Bits<'_> {
    /// The 64 bits that begin `ahead` of the position. Those past the end are zero.
    #[inline]
    fn peek(&self, ahead: usize) -> u64 {
        let position = self.position + ahead;
        let rest = self.bytes.get(position / 8..).unwrap_or_default();
        let window = rest.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; 16];
            padded[..rest.len()].copy_from_slice(rest);
            padded
        });
        (u128::from_le_bytes(window) >> (position % 8)) as u64
    }

    /// Reads an exponential Golomb code: `zeros` zeros, a one, and then `zeros + order` bits.
    #[inline]
    fn number(&mut self, order: u32) -> Option<u32> {
        let zeros = self.peek(0).trailing_zeros();
        let width = Some(zeros + order).filter(|width| *width <= u32::BITS)?;
        let rest = self.peek(zeros as usize + 1) % (1 << width);
        self.position += (zeros + 1 + width) as usize;
        u32::try_from((1 << width) + rest - (1 << order)).ok()
    }

    fn number_up_to(&mut self, order: u32, max: u32) -> Option<u32> {
        self.number(order).filter(|number| *number <= max)
    }
}
