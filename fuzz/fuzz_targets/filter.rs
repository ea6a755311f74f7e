//! The input is a header of either version, an index, and a count record for every page. It is read as it is, and
//! then as a whole file with its checksums repaired.

#![no_main]

use std::ops::Range;

use leaksieve_core::format::counts::record_checksum;
use leaksieve_core::format::{ByteSource, Header, Layout, sector_checksum};
use leaksieve_core::{Error, Filter, Key, Result, Sighting};

const MAX_FILE_BYTES: u64 = 200_000;
const MAX_INDEX_BYTES: u64 = 20_000;

/// Gives what there is of a range, as a server does.
struct Served<'a>(&'a [u8]);

impl ByteSource for Served<'_> {
    type Error = Error;
    const WHOLE_PAGES: bool = true;

    fn read(&mut self, range: Range<u64>) -> Result<&[u8]> {
        assert!(range.start < range.end && range.end - range.start <= MAX_FILE_BYTES);
        Ok(self.0.get(range.start as usize..range.end as usize).unwrap_or_default())
    }
}

fn with_checksum(payload: &[u8], checksum: impl Fn(u32) -> [u8; 4]) -> Vec<u8> {
    [payload, &checksum(crc32fast::hash(payload))].concat()
}

fn whole_file(header: &Header, index: &[u8], record: &[u8]) -> Vec<u8> {
    let (geometry, mut file) = (header.geometry(), header.to_bytes().unwrap());
    // With every slot zero, a key is present if its result is, which is often at a low rate.
    let slots = vec![0; header.blocks as usize * geometry.block_bytes()];
    for (sector, payload) in (0..).zip(slots.chunks(geometry.sector_payload_bytes())) {
        file.extend(with_checksum(payload, |crc| sector_checksum(crc, header.identity, sector)));
    }
    if header.counts {
        let mut directory = (file.len() as u64).to_le_bytes().to_vec();
        for page in 0..header.pages() {
            file.extend(with_checksum(record, |crc| record_checksum(crc, header.identity, page)));
            directory.extend((file.len() as u64).to_le_bytes());
        }
        file.extend(directory);
    }
    [&file, index].concat()
}

fn exercise(data: &[u8]) -> Option<()> {
    let _ = Filter::from_bytes(data.to_vec());
    let (fields, rest) = data.split_at_checked(if *data.get(8)? == 1 { 60 } else { 92 })?;
    let claimed = Header::parse(&with_checksum(fields, u32::to_le_bytes)).ok()?;
    let range = claimed.index_range();
    let index_bytes = Some(range.end - range.start).filter(|bytes| *bytes <= MAX_INDEX_BYTES)? as usize;
    let (index, record) = rest.split_at(index_bytes.min(rest.len()));
    let mut index = index.to_vec();
    index.resize(index_bytes, 0xff);

    let claimed = Header { index_crc: crc32fast::hash(&index), ..claimed };
    let counts_bytes = if claimed.counts { u64::from(claimed.pages()) * (record.len() as u64 + 4) } else { 0 };
    let header = Header { counts_bytes, ..claimed.clone() };
    let file = (header.file_bytes() <= MAX_FILE_BYTES).then(|| whole_file(&header, &index, record));
    let layout = Layout::new(claimed, index.clone()).ok()?;

    // Keys near the groups' own, at both ends, and enough others for some to be present.
    let near_groups = index.chunks_exact(17).take(16).map(|group| std::array::from_fn(|at| group[11 - at.min(11)]));
    let digests = near_groups.chain((0..=u8::MAX).step_by(5).map(|byte| [byte; 20]));
    let keys: Vec<Key> = digests.map(|digest| Key::of_digest(&digest)).collect();
    for key in &keys {
        let _ = layout.sight(*key, &mut Served(data));
    }

    let file = file?;
    let filter = Filter::from_bytes(file.clone()).unwrap();
    let sightings: Option<Vec<Sighting>> = keys.iter().map(|key| filter.sight(*key).ok()).collect();
    assert_eq!(filter.layout().sight_all(&keys, &mut Served(&file)).ok(), sightings);
    for key in keys {
        let sighting = filter.sight(key).ok();
        assert_eq!(filter.layout().sight(key, &mut Served(&file)).ok(), sighting);
        assert_eq!(filter.contains(key).unwrap(), sighting != Some(Sighting::Absent));
        // The same bytes under the header that the input claims, whose directory is then somewhere else.
        let _ = layout.sight(key, &mut Served(&file));
    }
    Some(())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    exercise(data);
});
