//! A lesson's faults. Each names the event that it follows, such as the end of a job, because a
//! step number would be wrong as soon as the learner edits the program.

use std::rc::Rc;
use std::str::FromStr;

use crate::trace::{BlockId, Event, Fault, JobId, PlannedFault, StageId, Step, TaskId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LessonFault {
    pub fault: Fault,
    pub anchor: Anchor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    AfterJob(JobId),
    AfterStage(StageId),
    AfterTask(TaskId),
    DuringTask(TaskId),
}

impl LessonFault {
    /// Its place in a trace, once that holds its anchor. It never strikes before step `earliest`.
    pub fn plan(&self, steps: &[Rc<Step>], earliest: u32) -> Option<PlannedFault> {
        let anchor = steps.iter().position(|step| self.anchor.matches(&step.event))?;
        Some(PlannedFault { step: earliest.max(anchor as u32), fault: self.fault })
    }
}

impl Anchor {
    fn matches(self, event: &Event) -> bool {
        self == match *event {
            Event::JobEnded { job, .. } => Self::AfterJob(job),
            Event::StageCompleted { stage, .. } => Self::AfterStage(stage),
            Event::TaskEnded { task, .. } => Self::AfterTask(task),
            Event::TaskStarted(ref task) => Self::DuringTask(task.id),
            _ => return false,
        }
    }
}

impl FromStr for LessonFault {
    type Err = String;

    fn from_str(sentence: &str) -> Result<Self, String> {
        let words: Vec<_> = sentence.split_whitespace().collect();
        let (what, when) = words.split_at(words.len().saturating_sub(3));
        let anchor = match *when {
            ["after", "job", job] => Anchor::AfterJob(number(job)?),
            ["after", "stage", stage] => Anchor::AfterStage(number(stage)?),
            ["after", "task", task] => Anchor::AfterTask(number(task)?),
            ["during", "task", task] => Anchor::DuringTask(number(task)?),
            _ => return Err("a fault ends with its moment, such as `after job 0`".into()),
        };
        let fault = match *what {
            ["kill", "executor", executor] => Fault::KillExecutor(number(executor)?),
            ["kill", "executor", executor, "as", "it", "reports"] => {
                Fault::KillAfterResult(number(executor)?)
            }
            ["replace", "executor", executor] => Fault::ReplaceExecutor(number(executor)?),
            ["kill", "node", node] => Fault::KillNode(number(node)?),
            ["lose", "partition", partition, "of", "rdd", rdd] => {
                Fault::LoseBlock(BlockId { rdd: number(rdd)?, partition: number(partition)? })
            }
            ["fail", "a", "task", "on", "executor", executor] => Fault::FailTask(number(executor)?),
            ["slow", "executor", executor, "by", factor] => {
                Fault::SlowExecutor { executor: number(executor)?, factor: number(factor)? }
            }
            ["collect", "garbage"] => Fault::CollectGarbage,
            _ => return Err(format!("unknown fault `{}`", what.join(" "))),
        };
        Ok(Self { fault, anchor })
    }
}

fn number(word: &str) -> Result<u32, String> {
    word.parse().map_err(|_| format!("`{word}` is not a number"))
}
