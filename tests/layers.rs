//! A module uses only those above it.

use std::fs;
use std::path::Path;

const LAYERS: [&str; 13] = [
    "lang",
    "trace",
    "rdd",
    "executor",
    "scheduler",
    "tikv",
    "streaming",
    "sql",
    "api",
    "cluster",
    "export",
    "cli",
    "ui",
];

fn check(path: &Path, forbidden: &[&str]) {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .for_each(|entry| check(&entry.unwrap().path(), forbidden));
    }
    // Tests may run the whole engine.
    let text = fs::read_to_string(path).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let is_test = path.iter().rev().take(2).any(|part| part == "tests" || part == "tests.rs");
    for layer in forbidden {
        assert!(
            is_test || !code.contains(&format!("crate::{layer}")),
            "{} uses {layer}",
            path.display()
        );
    }
}

#[test]
fn a_module_uses_only_those_above_it() {
    for (index, layer) in LAYERS.iter().enumerate() {
        check(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer), &LAYERS[index + 1..]);
    }
}
