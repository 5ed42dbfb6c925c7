//! A module uses only those above it.

use std::fs;
use std::path::{Path, PathBuf};

/// The folders of `src/`, in the order in which `lib.rs` declares them.
fn layers() -> Vec<&'static str> {
    let lines = include_str!("../src/lib.rs").lines();
    let modules = lines.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    modules.filter(|module| source(module).is_dir()).collect()
}

fn source(module: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module)
}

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
    let layers = layers();
    assert_eq!(layers.first(), Some(&"trace"));
    for (index, layer) in layers.iter().enumerate() {
        check(&source(layer), &layers[index + 1..]);
    }
}
