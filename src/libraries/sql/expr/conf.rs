//! The settings that change what an expression computes. The analyzer writes them into every
//! expression, so a task needs no session, and a DataFrame keeps those that it was made under.

use serde::{Deserialize, Serialize};

use crate::libraries::sql::data::Zone;
use crate::libraries::sql::error::{ARGUMENT, SqlError, SqlResult};
use crate::libraries::sql::settings::Settings;

pub const TIME_ZONE: &str = "spark.sql.session.timeZone";
pub const TIME_PARSER: &str = "spark.sql.legacy.timeParserPolicy";
const KEY_POLICY: &str = "spark.sql.mapKeyDedupPolicy";
const PRECISION_LOSS: &str = "spark.sql.decimalOperations.allowPrecisionLoss";

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Conf {
    pub zone: Zone,
    /// If not, a key that a map is given twice is an error.
    pub last_key_wins: bool,
    /// Whether a decimal that needs more than 38 digits keeps those after its point.
    pub keeps_scale: bool,
    /// Whether JSON has a member for a field that is null.
    pub keeps_json_nulls: bool,
    /// Whether a date pattern means what it did in Spark 2.
    pub has_legacy_patterns: bool,
}

impl Conf {
    pub fn of(settings: &Settings) -> Conf {
        Conf {
            zone: settings.given(TIME_ZONE).and_then(|it| Zone::named(&it)).unwrap_or_default(),
            last_key_wins: settings.given(KEY_POLICY).is_some_and(|it| is_last_win(&it)),
            keeps_scale: settings.flag(PRECISION_LOSS) == Some(false),
            keeps_json_nulls: settings.flag("spark.sql.jsonGenerator.ignoreNullFields")
                == Some(false),
            has_legacy_patterns: settings
                .given(TIME_PARSER)
                .is_some_and(|it| it.eq_ignore_ascii_case("LEGACY")),
        }
    }

    /// For a setting that is about to be changed.
    pub fn check(key: &str, value: &str) -> SqlResult<()> {
        let problem = match key {
            TIME_ZONE if Zone::named(value).is_none() => "TIME_ZONE",
            KEY_POLICY if !is_last_win(value) && !value.eq_ignore_ascii_case("EXCEPTION") => {
                "OUT_OF_RANGE_OF_OPTIONS"
            }
            PRECISION_LOSS if value.trim().to_lowercase().parse::<bool>().is_err() => {
                "TYPE_MISMATCH"
            }
            _ => return Ok(()),
        };
        let text = format!("The value '{value}' in the config \"{key}\" is invalid.");
        Err(SqlError::new(ARGUMENT, &format!("INVALID_CONF_VALUE.{problem}"), "22022", text))
    }
}

fn is_last_win(policy: &str) -> bool {
    policy.eq_ignore_ascii_case("LAST_WIN")
}
