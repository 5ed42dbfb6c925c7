//! The fields of a lesson's header. A goal and the second run take those that set up a run.

use serde_json::Value;

use super::sections::Line;
use super::*;
use crate::trace::findings::TOPICS;

impl Lesson {
    pub(super) fn read_field(&mut self, line: Line) -> Result<(), Mistake> {
        let (name, value) = line.field().ok_or_else(|| line.blame(Flaw::NotAField))?;
        let wrong = || line.blame(Flaw::WrongValue { name: name.clone(), value: value.into() });
        match name.as_str() {
            "id" => self.id = value.to_owned(),
            "title" => self.title = value.to_owned(),
            "view" => self.view = Some(value.to_owned()),
            "level" => {
                let level = serde_json::from_value(value.to_ascii_lowercase().into());
                self.level = level.map_err(|_| wrong())?;
            }
            "log" => self.log = Some(value.to_owned()),
            "findings" => self.hidden_findings = hidden_findings(value).ok_or_else(wrong)?,
            "error" => self.error = Some(value.to_owned()),
            "conf" => {
                let setting = value.split_once('=').filter(|(key, _)| !key.is_empty());
                let (key, value) = setting.ok_or_else(wrong)?;
                self.conf.retain(|(known, _)| known != key.trim());
                self.conf.push((key.trim().into(), value.trim().into()));
            }
            "fault" if value.eq_ignore_ascii_case("none") => self.clear_faults(),
            "fault" => {
                self.faults.push(value.parse().map_err(|flaw| line.blame(flaw))?);
                self.fault_lines.push(line.number);
            }
            _ => {
                let cluster = with_setting(&self.cluster, &name, value);
                self.cluster = cluster.map_err(|flaw| line.blame(flaw))?;
            }
        }
        Ok(())
    }

    pub(super) fn clear_faults(&mut self) {
        self.faults.clear();
        self.fault_lines.clear();
    }
}

/// The fields that say how a program is run.
pub(super) fn of_a_run() -> Vec<String> {
    let cluster = serde_json::to_value(ClusterConfig::default()).unwrap_or_default();
    let settings = cluster.as_object().into_iter().flat_map(|settings| settings.keys().cloned());
    settings.chain(["conf", "error", "fault"].map(String::from)).collect()
}

/// `on`, `off`, or `without skew, spill`.
fn hidden_findings(value: &str) -> Option<Vec<&'static str>> {
    let value = value.to_ascii_lowercase();
    let known = |name: &str| TOPICS.into_iter().find(|topic| *topic == name.trim());
    match value.as_str() {
        "on" => Some(Vec::new()),
        "off" => Some(TOPICS.into()),
        _ => value.strip_prefix("without ")?.split(',').map(known).collect(),
    }
}

/// Goes by the names of `ClusterConfig`'s fields, so that a new setting needs no code here.
fn with_setting(cluster: &ClusterConfig, name: &str, value: &str) -> Result<ClusterConfig, Flaw> {
    let wrong_value = || Flaw::WrongValue { name: name.into(), value: value.into() };
    let mut settings = serde_json::to_value(cluster).map_err(|_| wrong_value())?;
    let setting = settings.get_mut(name).ok_or_else(|| Flaw::UnknownField { name: name.into() })?;
    *setting = value.to_ascii_lowercase().parse::<Value>().map_err(|_| wrong_value())?;
    let cluster: ClusterConfig = serde_json::from_value(settings).map_err(|_| wrong_value())?;
    let fits = (1..=ClusterConfig::MAX_EXECUTORS).contains(&cluster.executors)
        && (1..=ClusterConfig::MAX_CORES).contains(&cluster.cores)
        && cluster.executors_per_node.min(cluster.max_task_failures) > 0;
    fits.then_some(cluster).ok_or_else(wrong_value)
}
