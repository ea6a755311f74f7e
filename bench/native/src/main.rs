//! Tools for the scripts in bench/.
//!
//! - `corpus ROWS SEED [EVERY]` prints synthetic text shaped like Have I Been Pwned's, or every so-manyth row of it.
//! - `entropy` prints the entropy of its counts, in bits.
//! - `reads FILE` prints, as JSON, the nanoseconds of a lookup in that filter and of a bare read of the same bytes.
//! - `peers KEYS` prints, as JSON, what the crates xorf and fastbloom do with that many keys.

mod corpus;
mod counts;
mod peers;
mod reads;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [command, path] = &arguments[..]
        && command == "reads"
    {
        return Ok(reads::print(path.as_ref())?);
    }
    let numbers = arguments.iter().skip(1).map(|text| text.parse()).collect::<Result<Vec<u64>, _>>()?;
    match (arguments.first().map(String::as_str), &numbers[..]) {
        (Some("corpus"), &[rows, seed]) => corpus::print(rows, seed, 1)?,
        (Some("corpus"), &[rows, seed, every]) => corpus::print(rows, seed, every)?,
        (Some("entropy"), &[]) => println!("{}", counts::entropy()),
        (Some("peers"), &[keys]) => peers::print(keys)?,
        _ => return Err("usage: corpus ROWS SEED [EVERY] | entropy | reads FILE | peers KEYS".into()),
    }
    Ok(())
}
