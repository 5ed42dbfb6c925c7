//! The course as the page has it: its table of contents, the way from an address to a lesson, the
//! learner's progress and the operator reference.

pub mod classes;
pub mod markdown;
mod mistakes;
pub mod operators;
pub mod own;
pub mod progress;
#[cfg(test)]
pub mod tests;

use std::rc::Rc;

use super::files::{self, Missing};
use super::locale;
use super::text::{look_up, plain, text};
use crate::lesson::Lesson;
use crate::trace::Language;

const CONTENTS: &str = "lessons/course.txt";

/// Chapters to be read in order: the core path, or one of the tracks after it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    /// Empty if the contents are not divided.
    pub title: String,
    pub is_optional: bool,
    pub chapters: Vec<Chapter>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chapter {
    pub title: String,
    pub lessons: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub id: String,
    pub title: String,
}

/// Words what `lesson` has found, in the learner's language.
pub fn say(key: &str, values: &[(&str, String)]) -> String {
    let values = values.iter().map(|(name, value)| (*name, value.into()));
    plain(&look_up(key, values.collect()))
}

impl Track {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.chapters.iter().flat_map(|chapter| &chapter.lessons)
    }
}

/// In the learner's language, as far as it is translated.
pub fn tracks() -> Vec<Track> {
    let mut tracks = parse_contents(&files::read(CONTENTS).unwrap_or_default());
    let translated = parse_contents(&locale::read(CONTENTS).unwrap_or_default());
    for (track, translation) in tracks.iter_mut().zip(&translated) {
        track.title = translation.title.clone();
        for (chapter, translation) in track.chapters.iter_mut().zip(&translation.chapters) {
            chapter.title = translation.title.clone();
        }
    }
    for track in &mut tracks {
        for entry in track.chapters.iter_mut().flat_map(|chapter| &mut chapter.lessons) {
            let mut translations = translated.iter().flat_map(Track::entries);
            *entry = translations.find(|other| other.id == entry.id).unwrap_or(entry).clone();
        }
        track.chapters.retain(|chapter| !chapter.lessons.is_empty());
    }
    tracks.retain(|track| !track.chapters.is_empty());
    tracks
}

pub fn entries() -> Vec<Entry> {
    tracks().iter().flat_map(Track::entries).cloned().collect()
}

/// `address` is the id of a lesson of the course, one of [`own`], or where a file can be fetched.
pub fn find(address: &str, language: Language) -> Result<Rc<Lesson>, String> {
    let in_course = !address.contains(['.', '/', ':']);
    let path = if in_course { format!("lessons/{address}.txt") } else { address.to_owned() };
    let entries = entries();
    let entry = entries.iter().find(|entry| entry.id == address);
    if in_course && entry.is_none() && !entries.is_empty() {
        return Err(text!("link-unknown-lesson", id = address));
    }
    let translation = in_course.then(|| locale::read(&path)).flatten();
    let file = match address.strip_prefix(own::SCHEME) {
        Some(id) => own::read(id).ok_or_else(|| text!("lesson-not-here", id = id))?.into(),
        None => files::read(&path).map_err(|missing| match missing {
            Missing::Status(status) => text!("lesson-refused", address = address, status = status),
            _ => text!("lesson-unreachable", address = address),
        })?,
    };
    let mut lesson = Lesson::parse(&file, language, translation.as_deref())
        .or_else(|_| Lesson::parse(&file, language, None))
        .map_err(|mistake| mistakes::malformed(address, mistake))?;
    lesson.address = address.to_owned();
    lesson.title = entry.map_or(lesson.title, |entry| entry.title.clone());
    Ok(Rc::new(lesson))
}

fn parse_contents(file: &str) -> Vec<Track> {
    let (mut tracks, mut track) = (Vec::new(), Track::default());
    for line in file.lines() {
        if let Some(heading) = line.strip_prefix("##") {
            let (kind, title) = heading.split_once(':').unwrap_or(("", heading));
            let (title, is_optional) = (title.trim().to_owned(), kind.trim() == "track");
            tracks.push(std::mem::replace(
                &mut track,
                Track { title, is_optional, chapters: Vec::new() },
            ));
        } else if let Some(title) = line.strip_prefix('#') {
            track.chapters.push(Chapter { title: title.trim().to_owned(), lessons: Vec::new() });
        } else if let Some((id, title)) = line.split_once(':')
            && let Some(chapter) = track.chapters.last_mut()
        {
            chapter
                .lessons
                .push(Entry { id: id.trim().to_owned(), title: title.trim().to_owned() });
        }
    }
    tracks.push(track);
    tracks
}
