//! Looks up many keys in the order of the file, so that neighbours share a read and a checksum.

use std::ops::Range;

use super::layout::{ByteSource, Layout, Probe, read_whole};
use crate::{Key, Sighting};

/// Copying this many bytes that nobody wants costs about as much as one more read.
const MAX_GAP_BYTES: usize = 3 << 10;
/// Small enough to stay in the processor's cache.
const MAX_READ_BYTES: usize = 128 << 10;

/// A probe, and the place of its key among those that were asked.
type Question = (Probe, usize);

impl Layout {
    /// As `sight`, for many keys in any order.
    #[inline(always)]
    pub fn sight_all<S: ByteSource>(&self, keys: &[Key], source: &mut S) -> Result<Vec<Sighting>, S::Error> {
        let questions = self.in_file_order(keys);
        let (mut sightings, mut hits) = (vec![Sighting::Absent; keys.len()], Vec::new());
        let mut rest = &questions[..];
        while !rest.is_empty() {
            let (neighbours, blocks) = self.take_neighbours(&mut rest);
            let stretch = self.sectors_for(blocks).bytes;
            let bytes = read_whole(source, stretch.clone())?;
            let mut checked_to = 0;
            for (probe, place) in neighbours {
                let extent = self.sectors_for(probe.blocks());
                if extent.bytes.end > checked_to {
                    self.check(
                        &extent,
                        &bytes[(extent.bytes.start - stretch.start) as usize..][..extent.byte_count()],
                    )?;
                    checked_to = extent.bytes.end;
                }
                if self.answer_from_checked(probe, stretch.start, bytes) {
                    sightings[*place] = Sighting::Listed;
                    hits.extend(self.header().counts.then_some((*probe, *place)));
                }
            }
        }

        for in_one_page in hits.chunk_by(|(first, _), (second, _)| first.page() == second.page()) {
            let record = self.read_record(in_one_page[0].0.page(), source)?;
            for (probe, place) in in_one_page {
                sightings[*place] = Sighting::Counted(self.count_in(record, probe)?);
            }
        }
        Ok(sightings)
    }

    /// Keys that share their leading 32 bits may stay out of order, which only costs reads.
    #[inline(always)]
    fn in_file_order(&self, keys: &[Key]) -> Vec<Question> {
        // The index is searched several times faster by ascending keys.
        let mut order: Vec<(u32, usize)> = keys.iter().map(|key| (key.0 >> 64) as u32).zip(0..).collect();
        order.sort_unstable_by_key(|(leading_bits, _)| *leading_bits);
        let ordered: Vec<Key> = order.iter().map(|(_, place)| keys[*place]).collect();
        let mut questions = Vec::with_capacity(keys.len());
        for (key, (_, place)) in ordered.into_iter().zip(order) {
            questions.push((self.probe(key), place));
        }
        for in_one_page in questions.chunk_by_mut(|(first, _), (second, _)| first.page() == second.page()) {
            in_one_page.sort_unstable_by_key(|(probe, _)| probe.blocks().start);
        }
        questions
    }

    /// Takes from the front of `questions` those, ascending, that one read should answer, and gives the blocks they need.
    fn take_neighbours<'a>(&self, questions: &mut &'a [Question]) -> (&'a [Question], Range<u32>) {
        let block_bytes = self.header().geometry().block_bytes();
        let (max_gap, max_blocks) = ((MAX_GAP_BYTES / block_bytes) as u32, (MAX_READ_BYTES / block_bytes) as u32);
        let (mut blocks, mut taken) = (questions[0].0.blocks(), 0);
        let mut last_start = blocks.start;
        for next in questions.iter().map(|(probe, _)| probe.blocks()) {
            if !(last_start..=blocks.end + max_gap).contains(&next.start) || next.end > blocks.start + max_blocks {
                break;
            }
            (last_start, blocks.end) = (next.start, blocks.end.max(next.end));
            taken += 1;
        }
        let neighbours;
        (neighbours, *questions) = questions.split_at(taken);
        (neighbours, blocks)
    }
}
