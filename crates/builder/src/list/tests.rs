//! Detection and reading together, on whole small lists.

use leaksieve_core::HashKind;

use super::detect::detect;
use super::shape::Shape;
use super::{BadLine, Columns, Credential, Format, Problem, Purpose, ReadOptions, read_records};

const BUILD: Purpose = Purpose::Build(HashKind::Sha1);
const SHA1: &str = "5BAA61E4C9B93F3F0682250B6CF8331B7EE68FD8";
const NTLM: &str = "8846F7EAEE8FB117AD06BDD830B7586C";

/// Each record as `password`, `#` for a hash, with `=count` after it and `~` before a twin.
fn read(text: &str, options: &ReadOptions) -> Result<Vec<String>, BadLine> {
    let (detected, mut records) = (detect(text.as_bytes(), options, BUILD, None)?, Vec::new());
    read_records(&text.as_bytes()[detected.skipped_bytes..], &detected.syntax, |record| {
        let password = if let Credential::Password(password) = record.credential { password } else { b"#" };
        let count = record.count.map(|count| format!("={count}")).unwrap_or_default();
        records.push(format!("{}{}{count}", if record.is_twin { "~" } else { "" }, String::from_utf8_lossy(password)));
    })?;
    Ok(records)
}

fn guess(text: &str) -> Result<Vec<String>, Problem> {
    read(text, &ReadOptions::default()).map_err(|bad| bad.problem)
}

fn table(text: &str, separator: &str, column: &str, count_column: Option<&str>) -> Result<Vec<String>, Problem> {
    let columns = Columns::new(Some(separator), Some(column), count_column, None).unwrap();
    read(text, &ReadOptions { columns, ..ReadOptions::default() }).map_err(|bad| bad.problem)
}

fn lines(count: usize, mut line: impl FnMut(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[test]
fn a_line_has_one_shape() {
    let name = |line: &str| format!("{:?}", Shape::of(line.as_bytes()));
    for (line, shape) in [
        (format!(" {SHA1} : 1,352 "), "Hash { kind: Sha1, has_count: true"),
        (NTLM.to_lowercase(), "Hash { kind: Ntlm, has_count: false"),
        (format!("{}:2", &SHA1[5..]), "RangeLine(Sha1"),
        (format!("{}:2", &NTLM[5..]), "RangeLine(Ntlm"),
        (format!("ann:500:{NTLM}:{NTLM}:::"), "Account"),
        (format!("{SHA1},1,201"), "OtherHash"),
        (format!("{SHA1}:1234,567"), "OtherHash"),
    ] {
        assert!(name(&line).starts_with(shape), "{shape}");
    }
    for (shape, lines) in [
        ("Html", &["<!DOCTYPE html>", "<html lang=en>"][..]),
        ("Xml", &["<?xml version?>", " <a>b</a>"]),
        ("Json", &["{", r#"{ "a": 1}"#, r#"["a"]"#]),
        ("Quoted", &[r#""a""#, r#"  "a","#]),
        ("CountFirst", &["12 monkeys", "   12 345", "1,352\tsecret"]),
        ("CountLast", &["secret 12", "123456    5893", "secret   2019"]),
        ("Login", &["ann@example.com:x", "ann@example.com x y"]),
        ("Pair", &["ann:x", "Summer 2019", "p@ss.w0rd|x"]),
        (
            "Text",
            &["secret", "ann@example.com", "http://a.example", "secret  ", "<3", "{x}", "1111111111111111111111111111"],
        ),
    ] {
        lines.iter().for_each(|line| assert!(name(line).starts_with(shape), "{line} is {}", name(line)));
    }
}

#[test]
fn passphrases_and_generated_passwords_are_plain() {
    const WORDS: [&str; 9] = ["able", "acid", "don't", "horse", "staple,", "river", "7", "I", "moon!"];
    let mut random = fastrand::Rng::with_seed(1);
    let mut phrases = |least, most| {
        lines(3000, |_| (0..random.usize(least..=most)).map(|_| WORDS[random.usize(..9)]).collect::<Vec<_>>().join(" "))
    };
    let mut lists =
        vec![phrases(2, 2), phrases(1, 3), phrases(4, 6), lines(30, |index| format!("Acme {}", 2000 + index))];
    for (alphabet, length) in [
        (('!'..='~').collect::<String>(), 12),
        (('!'..='~').collect(), 64),
        ("abcdefghijklmnopqrstuvwxyz0123456789,;!".into(), 12),
    ] {
        lists.push(lines(100_000, |_| {
            (0..length).map(|_| char::from(alphabet.as_bytes()[random.usize(..alphabet.len())])).collect()
        }));
    }
    lists
        .push(lines(2000, |index| format!("{} years on", 1000 + index)) + &lines(500, |index| format!("a b{index} c")));
    let sorted = lines(300, |index| format!("love,{index}")) + &lines(300, |index| format!("{} years", 100 + index));
    lists.push(lines(2000, |index| format!("secret{index}")) + &sorted);
    for (place, list) in lists.iter().enumerate() {
        let records = guess(list).unwrap_or_else(|problem| panic!("list {place}: {problem:?}"));
        assert!(
            records
                .iter()
                .filter(|record| !record.starts_with('~'))
                .eq(list.lines().filter(|line| !line.starts_with('~')))
        );
    }
}

#[test]
fn columns_are_refused_alone_and_below_a_plain_list() {
    let plain = lines(2000, |index| format!("secret{index}"));
    let rows: [(&dyn Fn(usize) -> String, &str); 6] = [
        (&|index| format!("u{index}@example.com|pw"), "|"),
        (&|index| format!("user{index}{}pw", [':', ';'][index % 2]), ":;"),
        (&|index| format!("{} pw", ["root", "admin"][index % 2]), "space"),
        (&|index| format!("jsmith{index} hunter{index}"), "space"),
        (&|index| format!("pw{index}\t{}", 9000 - index), "tab"),
        (&|index| format!("{}    {}", 1234 + index * 7, 9000 - index), "space"),
    ];
    for (place, (row, separator)) in rows.into_iter().enumerate() {
        assert_eq!(guess(&lines(8, row)), Err(Problem::Columns(separator.parse().unwrap())));
        // Rising numbers are what a sorted list has too.
        if place < 5 {
            assert_eq!(guess(&(plain.clone() + &lines(8, row))), Err(Problem::Mixed("columns")), "{separator}");
        }
    }
    let with_footer = "Export\nname,site,password\nann,a,b!\nbo,c,d!\nEnd of export";
    assert!(matches!(guess(with_footer), Err(Problem::Columns(_))));
    assert!(matches!(
        guess(&lines(40, |index| format!("user{index}{}", ["", ":pw", ":pw"][index % 3]))),
        Err(Problem::Columns(_))
    ));
    assert_eq!(guess("x!7,Q#\n%t,9^").unwrap().len(), 2);
    for list in
        ["user0:1234\nuser1:9021\nuser2:4410", "admin:password\nroot:toor\npi:raspberry", "ann:a,\nbo:b,\ncy:c,"]
    {
        assert_eq!(guess(list), Err(Problem::Columns(":".parse().unwrap())));
    }
}

#[test]
fn counts_are_read_only_where_they_are_certain() {
    assert_eq!(guess("     12 a\n      1 b c").unwrap(), ["a=12", "b c=1"]);
    assert_eq!(guess("90 a\n7 b\n7 c\n3 d\n1 e\n0").unwrap()[7..], ["~3 d=1", "e=1", "~1 e=1", "0=1"]);
    assert_eq!(guess("    12 a\n    7 b").unwrap(), ["a=12", "~12 a=1", "b=7", "~7 b=1"]);
    assert_eq!(guess("   12 a\n   24 b").unwrap(), ["a=12", "~12 a=1", "b=24", "~24 b=1"]);
    assert_eq!(guess("9\n8\n7\n6\n5\n4").unwrap(), ["9", "8", "7", "6", "5", "4"]);
    assert_eq!(guess("99 problems\n50 cent\n12 monkeys"), Err(Problem::MayBeCounted));
    assert_eq!(guess(&format!("{SHA1}:1,352\n{SHA1},7\n{SHA1}")).unwrap(), ["#=1352", "#=7", "#"]);
}

#[test]
fn what_may_be_padding_or_a_cell_is_stored_both_ways() {
    assert_eq!(guess("a \t\n b\nc\n  \n$HEX[64]  ").unwrap(), ["a \t", "~a", " b", "c", "  ", "$HEX[64]  ", "~d"]);
    assert_eq!(guess("  a\n  b\nc").unwrap(), ["  a", "~a", "  b", "~b", "c"]);
    assert_eq!(
        guess("a\nb\nc\nann@example.com:d\n\"e,f\"").unwrap()[3..],
        ["ann@example.com:d", "~d", "\"e,f\"", "~e,f"]
    );
    assert_eq!(guess("a;;\nb;;\n\"c;d\";;").unwrap(), ["a;;", "~a", "b;;", "~b", "\"c;d\";;", "~\"c;d\"", "~c;d"]);
    let plain = ReadOptions { format: Some(Format::Plain), ..ReadOptions::default() };
    assert_eq!(read("ann@example.com:d", &plain).unwrap(), ["ann@example.com:d"]);
}

#[test]
fn a_password_may_hold_the_separator() {
    assert_eq!(table("ann:a:b\nbo:c\ncy:d:\ndi:e\ned:", ":", "2", None).unwrap(), ["a:b", "c", "d:", "e"]);
    assert_eq!(table("a,b,5\nc,2\nd,1", ",", "1", Some("2")).unwrap(), ["a,b=5", "c=2", "d=1"]);
    assert_eq!(table("ann;a:b\nbo:c;d", ":;", "2", None).unwrap(), ["a:b", "c;d"]);
    assert_eq!(table("  ann \t a b\nbo c \ncy d", "space", "2", None).unwrap(), ["a b", "c ", "~c", "d"]);
    assert_eq!(table("a,5.0\nb,1", ",", "1", Some("2")).unwrap(), ["a=5", "b=1"]);
    // Which cell has the extra separator cannot be told.
    assert_eq!(table("user,pw,site\nann,a,b,c", ",", "pw", None).unwrap(), ["a,b", "~a", "~b"]);
    assert_eq!(table("user,pw\nann,a,", ",", "pw", None).unwrap(), ["a,", "~a"]);
    assert_eq!(table("user,pw\n1,ann,a\n2,bo,b\n3,cy,c", ",", "pw", None).unwrap()[..3], ["ann,a", "~ann", "~a"]);
    assert_eq!(table("ann a b c\nbo d e\ncy f g h i", "space", "2", None).unwrap()[..2], ["a b c", "~a"]);
}

#[test]
fn quotes_count_only_where_they_are_faultless() {
    assert_eq!(table("\"x\ny\",\"a,\"\"b\" \r\n,,\nz, \"c\"", ",", "2", None).unwrap(), ["a,\"b", "c"]);
    assert_eq!(table("ann;\"a\nbo;b\ncy;c\"\ndi;\"d\"e", ";", "2", None).unwrap(), ["\"a", "b", "c\"", "\"d\"e"]);
    assert_eq!(table("ann:\"a\"", ":", "2", None).unwrap(), ["\"a\"", "~a"]);
    assert_eq!(table("\"a\"\n\"b\"\n\"c\\\"d\"", ",", "1", None), Err(Problem::FaultyQuotes));
}

#[test]
fn a_header_is_skipped_only_if_it_is_named_or_cannot_be_read() {
    assert_eq!(table("user,password\nann,a", ",", "2", None).unwrap(), ["password", "a"]);
    assert_eq!(table("sep=;\n\u{feff}User; PassWord \nann;a", ";", "password", None).unwrap(), ["a"]);
    assert_eq!(table("password,count\npassword,5", ",", "1", Some("2")).unwrap(), ["password=5"]);
    assert_eq!(table(&format!("user,hash\nann,{SHA1}"), ",", "2", None).unwrap(), ["#"]);
    assert_eq!(table("pw,pw\na,b", ",", "pw", None), Err(Problem::UnknownColumn));
    assert_eq!(table(&format!("ann,{NTLM}"), ",", "2", None), Err(Problem::WrongHash(HashKind::Ntlm)));
    assert_eq!(table(&format!("{SHA1},5\n{SHA1},1,352"), ",", "1", Some("2")), Err(Problem::NotACount));
}
