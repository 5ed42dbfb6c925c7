//! Seeded damage for tests: whatever reads outside input must give a message, and never panic.

/// `count` copies of `original`, each with a few pieces cut, repeated, moved or replaced.
pub fn mutants(original: &[u8], count: u64) -> impl Iterator<Item = Vec<u8>> {
    (0..count).map(|seed| {
        let (mut dice, mut bytes) = (fastrand::Rng::with_seed(seed), original.to_vec());
        for _ in 0..dice.usize(1..4) {
            let start = dice.usize(..=bytes.len());
            let piece = start..bytes.len().min(start + dice.usize(1..12));
            let from = dice.usize(..original.len());
            let replacement = match dice.u8(..5) {
                0 => Vec::new(),
                1 => bytes[piece.clone()].repeat(dice.usize(2..40)),
                2 => original[from..].iter().take(piece.len()).copied().collect(),
                3 => "é9(\n".bytes().skip(dice.usize(..4)).collect(),
                _ => vec![dice.u8(..); piece.len()],
            };
            bytes.splice(piece, replacement);
        }
        bytes
    })
}

pub fn mutated_texts(original: &str, count: u64) -> impl Iterator<Item = String> {
    mutants(original.as_bytes(), count).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}
