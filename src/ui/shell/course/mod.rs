//! The course in the page: a lesson's cards, the list of lessons, and the operator reference.

mod cards;
mod example;
mod locale_switch;
mod menu;
mod picks;
mod prose;
mod question;
mod reference;

pub use cards::Cards;
pub use locale_switch::{LocaleSwitch, preferred_locale};
pub use menu::LessonMenu;
pub use prose::prose;
pub use reference::{Reference, completions};

use crate::trace::Language;

/// It opens in the learner's own programming language.
pub fn link_to_lesson(address: &str) -> String {
    format!("?lesson={}", js_sys::encode_uri_component(address))
}

pub fn link_to_code(code: &str, language: Language) -> String {
    format!("?lang={}&code={}", language.name(), js_sys::encode_uri_component(code))
}

/// A proper name, which no translation changes.
fn title_of(language: Language) -> &'static str {
    match language {
        Language::Scala => "Scala",
        Language::Python => "Python",
    }
}
