//! Lessons that were opened from a file. The browser keeps each file as it was, under its id.

use super::*;
use crate::lesson::students_copy;
use crate::ui::storage;

/// What their addresses start with.
pub const SCHEME: &str = "own:";
const KEY: &str = "lesson.";

/// Gives the address that opens it. A file with the same id as an earlier one replaces that.
pub fn add(name: &str, file: &str) -> Result<String, String> {
    keep(&id_of(name, file)?, file)
}

/// The same for a lesson that came in a link, which must replace none of the receiver's.
pub fn receive(file: &str) -> Result<String, String> {
    let id = id_of(&text!("share-link"), file)?;
    let others = (2..u32::MAX).map(|number| format!("{id}~{number}"));
    let mut ids = std::iter::once(id.clone()).chain(others);
    let free = ids.find(|id| read(id).is_none_or(|stored| stored == file));
    keep(&free.unwrap_or_default(), file)
}

/// What a link may carry of the lesson at this address, and whether that is all of it. None if the
/// address alone will do.
pub fn for_link(address: &str) -> Option<Result<(String, bool), String>> {
    let file = read(address.strip_prefix(SCHEME)?)?;
    Some(match students_copy(&file) {
        Ok(copy) if copy.lines().count() < file.lines().count() => Ok((copy, false)),
        Ok(_) => Ok((file, true)),
        Err(mistake) => Err(mistakes::malformed(address, mistake)),
    })
}

fn id_of(name: &str, file: &str) -> Result<String, String> {
    let malformed = |mistake| mistakes::malformed(name, mistake);
    Lesson::parse(file, Language::Python, None).map_err(malformed)?;
    Ok(Lesson::parse(file, Language::Scala, None).map_err(malformed)?.id)
}

fn keep(id: &str, file: &str) -> Result<String, String> {
    let kept = storage::set(&format!("{KEY}{id}"), file);
    kept.then(|| format!("{SCHEME}{id}")).ok_or_else(|| text!("lesson-not-kept"))
}

pub fn read(id: &str) -> Option<String> {
    storage::get(&format!("{KEY}{id}"))
}

pub fn remove(address: &str) {
    storage::remove(&format!("{KEY}{}", address.trim_start_matches(SCHEME)));
}

pub fn entries() -> Vec<Entry> {
    let entry = |(id, file): (String, String)| {
        let title = Lesson::parse(&file, Language::default(), None).ok()?.title;
        Some(Entry { id: format!("{SCHEME}{id}"), title })
    };
    let mut entries: Vec<_> = storage::entries(KEY).into_iter().filter_map(entry).collect();
    entries.sort_by(|a, b| a.id.cmp(&b.id));
    entries
}
