//! How this browser's user likes the page. An address can override it for one visit.

use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    version: u32,
    /// None follows the system.
    pub theme: Option<Theme>,
    pub projector: bool,
    pub hide_code: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    Light,
    Dark,
}

impl Preferences {
    pub fn read(stored: Option<&str>, parameter: impl Fn(&str) -> Option<String>) -> Self {
        let stored = stored.and_then(|stored| serde_json::from_str::<Self>(stored).ok());
        let stored = stored.filter(|stored| stored.version == VERSION).unwrap_or_default();
        let theme = [Theme::Light, Theme::Dark];
        let theme = theme.into_iter().find(|it| parameter("theme").as_deref() == Some(it.name()));
        // What a slide shows must not depend on what its viewer once chose.
        let embed = parameter("embed");
        let own = if embed.is_some() { Self::default() } else { stored };
        Self {
            version: VERSION,
            theme: theme.or(own.theme),
            projector: parameter("projector").map_or(own.projector, |value| value != "0"),
            hide_code: embed.map_or(own.hide_code, |value| value != "code"),
        }
    }
}

impl Theme {
    pub fn name(self) -> &'static str {
        match self {
            Theme::Light => "light",
            Theme::Dark => "dark",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FROZEN: &str = include_str!("../../../tests/fixtures/preferences-1.json");

    #[test]
    fn stored_preferences_of_version_1_hold_unless_the_address_says_otherwise() {
        let read = |stored, query: (&str, &str)| {
            let it =
                Preferences::read(Some(stored), |name| (name == query.0).then(|| query.1.into()));
            (it.theme, it.projector, it.hide_code)
        };
        assert_eq!(read(FROZEN, ("", "")), (Some(Theme::Dark), true, false));
        assert_eq!(read(FROZEN, ("theme", "light")).0, Some(Theme::Light));
        assert_eq!(read(FROZEN, ("embed", "")), (None, false, true));
        assert_eq!(read(r#"{"version":2,"projector":true}"#, ("", "")), (None, false, false));
    }
}
