//! The bits stay in JavaScript, since a view of this module's memory would die whenever that grew.

use std::cell::RefCell;

use leaksieve_core::bloom::{Bits, Bloom};

use crate::host::{call_with, read_bloom_byte, select_bloom, write_bloom_byte};
use crate::objects::{find, keep};

pub struct HostBloom {
    bloom: RefCell<Bloom>,
    /// What JavaScript knows the bits by.
    bits: u32,
}

struct SelectedBits;

impl Bits for SelectedBits {
    fn byte(&self, index: usize) -> u8 {
        read_bloom_byte(index) as u8
    }

    fn set_byte(&self, index: usize, byte: u8) {
        write_bloom_byte(index, byte.into());
    }
}

impl HostBloom {
    fn select(&self) -> SelectedBits {
        select_bloom(self.bits);
        SelectedBits
    }

    pub fn contains(&self, password: &[u8]) -> bool {
        self.bloom.borrow().contains(&self.select(), password)
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn bloom_new(bits: u32, bit_count: f64, hash_count: u32, expected_items: f64) -> f64 {
    call_with(|[]| {
        Ok(keep(HostBloom { bloom: Bloom::new(bit_count as u64, hash_count, expected_items)?.into(), bits }))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn bloom_add(bloom: usize) -> f64 {
    call_with(|[password]| {
        let host = find::<HostBloom>(bloom)?;
        host.bloom.borrow_mut().add(&host.select(), &password)?;
        Ok(0.0)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn bloom_has(bloom: usize) -> f64 {
    call_with(|[password]| Ok(find::<HostBloom>(bloom)?.contains(&password).into()))
}
