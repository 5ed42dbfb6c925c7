//! Sentences in English, from the files that the page's come from.

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};

use crate::trace::Hint;

const ENGLISH: [&str; 3] = [
    include_str!("../../static/text/en/hints.ftl"),
    include_str!("../../static/text/en/goals.ftl"),
    include_str!("../../static/text/en/mistakes.ftl"),
];

thread_local! {
    static BUNDLE: FluentBundle<FluentResource> = {
        let mut bundle = FluentBundle::default();
        bundle.set_use_isolating(false);
        for file in ENGLISH {
            bundle.add_resource_overriding(FluentResource::try_new(file.into()).expect("it is tested"));
        }
        bundle
    };
}

pub fn say(key: &str, values: &[(&str, String)]) -> String {
    let values = FluentArgs::from_iter(values.iter().map(|(name, text)| (*name, text.as_str())));
    BUNDLE.with(|bundle| {
        let pattern = bundle.get_message(key).and_then(|it| it.value()).expect("it is tested");
        bundle.format_pattern(pattern, Some(&values), &mut Vec::new()).into_owned()
    })
}

pub fn sentence(hint: &Hint) -> String {
    let (key, values) = hint.message();
    say(&key, &Vec::from_iter(values.iter().map(|(name, text)| (name.as_str(), text.clone()))))
}
