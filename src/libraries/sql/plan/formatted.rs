//! `explain("formatted")`: the tree with only names and numbers, and below it each operator's details.

use super::display::bracketed;
use super::physical::{Exec, Physical};
use crate::libraries::sql::expr::Expr;
use crate::trace::PlanTree;

impl Physical {
    pub fn formatted(&self) -> String {
        let mut details = Vec::new();
        let tree = self.outline(&mut details);
        format!("== Physical Plan ==\n{tree}\n\n{}\n", details.join("\n"))
    }

    /// An operator's number comes after those of its inputs.
    fn outline(&self, details: &mut Vec<String>) -> PlanTree {
        let mut children = Vec::new();
        self.each_shown_below(&mut |child| children.push(child.outline(details)));
        let number = format!("({})", details.len() + 1);
        let name = match &self.exec {
            Exec::Files(relation, _) => format!("Scan {}", relation.format.name()),
            _ => self.name.clone(),
        };
        details.push(format!("{number} {name}\n{}\n", self.details().join("\n")));
        PlanTree { name, detail: number, children }
    }

    fn details(&self) -> Vec<String> {
        let columns =
            |label: &str, all: &[Expr]| format!("{label} [{}]: {}", all.len(), bracketed(all));
        let counted =
            |label: &str, list: &str| format!("{label} [{}]: {list}", items(unwrapped(list)).len());
        let (output, detail) = (columns("Output", &self.output), self.detail.as_str());
        let arguments = format!("Arguments: {detail}");
        let input =
            self.inputs().first().map(|it| columns("Input", &it.output)).unwrap_or_default();
        let inside = items(unwrapped(detail));
        match (&self.exec, self.name.as_str(), &items(detail)[..]) {
            (Exec::Adaptive(it), ..) => {
                vec![output, format!("Arguments: isFinalPlan={}", it.is_final())]
            }
            (Exec::Files(..), ..) => {
                let known = &detail[detail.find("Location: ").unwrap_or(0)..];
                let lines = known
                    .replace("], P", "]\nP")
                    .replace("], R", "]\nR")
                    .replace(", Selected", "\nSelected");
                vec![output, lines]
            }
            (_, "Project", _) => vec![counted("Output", detail), input],
            (_, "Filter", _) => vec![input, format!("Condition : {detail}")],
            (_, name, _) if name.ends_with("Aggregate") => {
                let lists = inside.iter().filter_map(|it| Some(it.split_once('=')?.1));
                let lists =
                    ["Keys", "Functions"].into_iter().zip(lists).map(|it| counted(it.0, it.1));
                [input].into_iter().chain(lists).chain([columns("Results", &self.output)]).collect()
            }
            (_, name, [left, right, kind, rest @ ..])
                if name.ends_with("Join") && left.starts_with('[') =>
            {
                let condition = rest.iter().find(|it| !it.starts_with("Build")).unwrap_or(&"None");
                let (kind, condition) =
                    (format!("Join type: {kind}"), format!("Join condition: {condition}"));
                vec![counted("Left keys", left), counted("Right keys", right), kind, condition]
            }
            (_, _, []) => vec![output],
            _ if self.inputs().is_empty() => vec![output, arguments],
            _ => vec![input, arguments],
        }
    }
}

/// The parts between those commas that are in no brackets.
fn items(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_between = |next: char| {
        depth += i32::from("([".contains(next)) - i32::from(")]".contains(next));
        next == ',' && depth == 0
    };
    text.split(is_between).map(str::trim).filter(|it| !it.is_empty()).collect()
}

/// Without its outer brackets.
fn unwrapped(text: &str) -> &str {
    text.get(1..text.len().saturating_sub(1)).unwrap_or_default()
}
