//! The checklist of a lesson's goals. Each program that the learner runs is judged again.

use std::rc::Rc;

use js_sys::Array;
use yew::prelude::*;

use crate::lesson::{Goal, Judge, Lesson, Submission, Verdict};
use crate::ui::course::say;
use crate::ui::engine::{Errand, Runner};
use crate::ui::session::{Action, Session};
use crate::ui::shell::Act;
use crate::ui::shell::course::prose;
use crate::ui::text::text;

pub fn view(session: &Session, lesson: &Rc<Lesson>, act: &Act, on_open: &Callback<()>) -> Html {
    let program = session.submission.clone();
    let is_outdated = program.as_deref().is_some_and(|it| *it != session.program.submission());
    html! {
        if !lesson.goals.is_empty() {
            <Goals {lesson} {program} {is_outdated} {act} {on_open} />
        }
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    lesson: Rc<Lesson>,
    /// None until a run has ended.
    program: Option<Rc<Submission>>,
    /// The editor has changed since.
    is_outdated: bool,
    act: Act,
    on_open: Callback<()>,
}

#[derive(Default)]
struct Report {
    /// The program that it is about.
    program: Option<Rc<Submission>>,
    verdicts: Rc<[Verdict]>,
    /// How many faults have been tried for the next goal, and how many will be.
    exploring: Option<(usize, usize)>,
    lacks_engine: bool,
}

#[component]
fn Goals(props: &Props) -> Html {
    let Props { lesson, program, is_outdated, act, .. } = props;
    let (latest, attempt) = (use_state(Report::default), use_state(|| 0));
    let (tell, act) = (latest.setter(), act.clone());
    use_effect_with((lesson.clone(), program.clone(), *attempt), move |(lesson, program, _)| {
        let errand = program.clone().map(|it| Errand::start(judge(lesson.clone(), it, tell, act)));
        move || drop(errand)
    });
    let none = Report::default();
    let report = if latest.program == *program { &*latest } else { &none };
    let met = report.verdicts.iter().filter(|verdict| verdict.shortfall.is_none()).count();
    let is_judging = report.verdicts.len() < lesson.goals.len() && !report.lacks_engine;
    let summary = match report.exploring {
        _ if report.lacks_engine => text!("runs-not-loaded"),
        _ if *is_outdated => text!("goals-outdated"),
        Some((tried, count)) => text!("break-progress", tried = tried, count = count),
        _ if is_judging => text!("goals-judging"),
        _ if met == lesson.goals.len() => text!("goals-all-met"),
        _ => text!("goals-met", met = met, count = lesson.goals.len()),
    };
    let items = lesson.goals.iter().enumerate();
    html! {
        <section class={classes!("goals", is_outdated.then_some("outdated"))}
            aria-label={text!("goals")} aria-busy={is_judging.to_string()}>
            <h3>
                { text!("goals") }{ " " }<span role="status">{ summary }</span>
                if report.lacks_engine {
                    <button class="link" onclick={move |_| attempt.set(*attempt + 1)}>{ text!("goals-again") }</button>
                }
            </h3>
            <ul>{ for items.map(|(index, goal)| item(goal, report.verdicts.get(index), props)) }</ul>
        </section>
    }
}

fn item(goal: &Goal, verdict: Option<&Verdict>, Props { act, on_open, .. }: &Props) -> Html {
    let (state, sign, name) = match verdict.map(|verdict| &verdict.shortfall) {
        None => ("open", "○", text!("goals-open")),
        Some(None) => ("met", "✓", text!("goals-is-met")),
        Some(Some(_)) => ("failed", "✕", text!("goals-is-failed")),
    };
    let failure = verdict.and_then(|Verdict { shortfall, replay }| {
        let (found, replay) = (shortfall.as_ref()?.in_words(&say), Rc::new(replay.clone()));
        Some(html! {
            <p class="found">
                { found }{ " " }
                <button class="link" onclick={act.reform(move |_| Action::Replay(replay.clone()))}>
                    { text!("goals-show") }
                </button>
            </p>
        })
    });
    html! {
        <li data-goal={state}>
            <span class="sign" role="img" aria-label={name}>{ sign }</span>
            <div>
                { prose(&goal.text, on_open) }
                if goal.is_teachers {
                    <p class="caveat">{ text!("goals-teachers") }</p>
                }
                { failure }
            </div>
        </li>
    }
}

/// The learner's own data files have no part in it, as they will have none when it is marked.
async fn judge(
    lesson: Rc<Lesson>,
    program: Rc<Submission>,
    tell: UseStateSetter<Report>,
    act: Act,
) {
    let is_own_work = lesson.solution.as_ref() != Some(&program.code);
    let (mut judge, mut runner) = (Judge::new(lesson, &program), Runner::new(Array::new()));
    let report = |judge: &Judge, lacks_engine| {
        let (program, verdicts) = (Some(program.clone()), judge.verdicts().into());
        tell.set(Report { program, verdicts, exploring: judge.exploring(), lacks_engine });
    };
    while let Some(spec) = judge.wanted() {
        report(&judge, false);
        let Ok(ran) = runner.run(spec).await else { return report(&judge, true) };
        judge.take(ran);
    }
    report(&judge, false);
    if is_own_work && judge.verdicts().iter().all(|verdict| verdict.shortfall.is_none()) {
        act.emit(Action::MeetGoals);
    }
}
