//! Synthetic counts, with the shares that Have I Been Pwned had in 2026. Their entropy is about 4.27 bits.

/// For some counts, the share of hashes seen that often or more. Between them it falls as a power. The shares for 5,
/// 10 and 20 and the largest count are published. The share for 2 is a guess.
const SHARES: [(f64, f64); 6] = [(1.0, 1.0), (2.0, 0.745), (5.0, 0.393), (10.0, 0.235), (20.0, 0.14), (2.1e8, 5e-10)];

/// The count that this `share` of hashes reach or pass.
pub fn count_at(share: f64) -> u32 {
    let from = SHARES[..SHARES.len() - 1].iter().rposition(|(_, reached)| share <= *reached).unwrap_or(0);
    let ((count, reached), (next_count, next_reached)) = (SHARES[from], SHARES[from + 1]);
    let exponent = (next_count / count).ln() / (next_reached / reached).ln();
    (count * (share / reached).powf(exponent)) as u32
}

/// In bits.
pub fn entropy() -> f64 {
    let shares_between = |ends: &[(f64, f64)]| {
        let ((count, reached), (next_count, next_reached)) = (ends[0], ends[1]);
        let exponent = (next_reached / reached).ln() / (next_count / count).ln();
        let reaching = move |at_least: u32| reached * (f64::from(at_least) / count).powf(exponent);
        // Counts past a million add under a thousandth of a bit.
        (count as u32..next_count.min(1e6) as u32).map(move |exact| reaching(exact) - reaching(exact + 1))
    };
    SHARES.windows(2).flat_map(shares_between).map(|share| -share * share.log2()).sum()
}
