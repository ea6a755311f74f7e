//! The input is a header and an index. It is read as it is, and then as a whole file with its checksums repaired.

#![no_main]

use sieve::format::{Header, Layout, sector_checksum};
use sieve::{Filter, Key};

const MAX_FILE_BYTES: u64 = 200_000;
const MAX_INDEX_BYTES: u64 = 20_000;

fn seal_header(header: &mut [u8]) {
    let crc = crc32fast::hash(&header[..60]);
    header[60..].copy_from_slice(&crc.to_le_bytes());
}

fn with_pages(header: &[u8], parsed: &Header, index: &[u8]) -> Vec<u8> {
    let bits = usize::from(parsed.geometry().result_bits());
    let identity = u64::from_le_bytes(header[40..48].try_into().unwrap());
    let mut pages = vec![0x5a; parsed.index_range().start as usize - Header::BYTES];
    for (number, sector) in (0..).zip(pages.chunks_mut(if bits < 14 { 16 } else { 8 } * 8 * bits + 4)) {
        let (payload, checksum) = sector.split_last_chunk_mut().unwrap();
        *checksum = sector_checksum(crc32fast::hash(payload), identity, number);
    }
    [header, &pages, index].concat()
}

fn exercise(data: &[u8]) -> Option<()> {
    let _ = Filter::from_bytes(data.to_vec());
    let (header, index) = data.split_at_checked(Header::BYTES)?;
    let (mut header, mut index) = (header.to_vec(), index.to_vec());
    seal_header(&mut header);
    let range = Header::parse(&header).ok()?.index_range();
    index.resize(Some(range.end - range.start).filter(|bytes| *bytes <= MAX_INDEX_BYTES)? as usize, 0xff);
    header[56..60].copy_from_slice(&crc32fast::hash(&index).to_le_bytes());
    seal_header(&mut header);

    let parsed = Header::parse(&header).unwrap();
    let file = (range.end <= MAX_FILE_BYTES).then(|| with_pages(&header, &parsed, &index));
    let layout = Layout::new(parsed, index.clone()).ok()?;
    let filter = file.clone().map(|file| Filter::from_bytes(file).unwrap());
    // Keys near the groups' own, and at both ends.
    let near_groups = index.chunks_exact(17).take(16).map(|group| std::array::from_fn(|at| group[11 - at.min(11)]));
    for digest in near_groups.chain([[0; 20], [0x80; 20], [0xff; 20]]) {
        let key = Key::of_digest(&digest);
        let probe = layout.probe(key);
        let extent = layout.page_for(&probe);
        assert!(extent.bytes.start < extent.bytes.end && extent.bytes.end <= range.start);
        let _ = layout.answer(&probe, &extent, data);
        if let (Some(file), Some(filter)) = (&file, &filter) {
            let page = &file[extent.bytes.start as usize..extent.bytes.end as usize];
            assert_eq!(layout.answer(&probe, &extent, page).unwrap(), filter.contains(key).unwrap());
        }
    }
    Some(())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    exercise(data);
});
