//! The large benchmarks as plain Rust on one core, with no partitions, shuffle or trace: the limit
//! that the engine is measured against.

use std::fmt::Write;

use rustc_hash::FxHashMap;

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("wordcount") => println!("{}", wordcount()),
        Some("sort") => println!("{}", sort()),
        Some("pagerank") => println!("{:.2}", pagerank()),
        _ => eprintln!("Give wordcount, sort or pagerank."),
    }
}

fn wordcount() -> usize {
    let (mut counts, mut line) = (FxHashMap::<String, usize>::default(), String::new());
    for i in 0..1_000_000_u64 {
        line.clear();
        (0..10).for_each(|j| write!(line, "w{} ", (i * 7919 + j * 104_729) % 50_000).unwrap());
        for word in line.split_terminator(' ') {
            match counts.get_mut(word) {
                Some(count) => *count += 1,
                None => drop(counts.insert(word.to_owned(), 1)),
            }
        }
    }
    counts.iter().map(|(word, count)| word.len() * count).sum()
}

fn sort() -> u64 {
    let mut pairs: Vec<_> =
        (0..2_000_000_u64).map(|i| (i * 2_654_435_761 % 1_000_000_007, i)).collect();
    pairs.sort_unstable();
    pairs.iter().zip(0..).map(|((_, value), at)| value * (at % 7)).sum()
}

fn pagerank() -> f64 {
    const PAGES: usize = 50_000;
    // As after a join, a page that no link reaches has no rank and passes nothing on.
    let mut ranks = vec![Some(1.0); PAGES];
    for _ in 0..10 {
        let mut shares = vec![None; PAGES];
        for (i, rank) in ranks.iter().enumerate().filter_map(|(i, rank)| Some((i, (*rank)?))) {
            (1..=5).for_each(|j| {
                *shares[(i * i + j * 31 * i + j) % PAGES].get_or_insert(0.0) += rank / 5.0
            });
        }
        ranks = shares.into_iter().map(|share| Some(0.15 + 0.85 * share?)).collect();
    }
    ranks.into_iter().flatten().sum()
}
