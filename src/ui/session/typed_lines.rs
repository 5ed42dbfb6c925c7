//! The console's lines: those that are prepared, those that wait for their turn, and one that has
//! to be stopped.

use super::{END, Effect, Landing, Session};
use crate::browser::Ending;
use crate::trace::Event;
use crate::trace::snapshot::Timeline;

impl Session {
    pub(super) fn enter(&mut self, line: String) -> Option<Effect> {
        self.spec.console.push(line);
        // Any steps after the last end are of a line that is unfinished, and perhaps dropped.
        let shared = ends(&self.timeline).last().map_or(self.last_step(), |end| end + 1);
        let effect = self.run_again(shared, END);
        self.incoming.landing = Some(Landing::TypedJob);
        effect
    }

    /// A line that had to be stopped would hold up every later one, so it leaves the program.
    pub(super) fn drop_unfinished_line(&mut self) {
        self.incoming.landing = None;
        // The first end is that of the program in the editor.
        let ended = ends(&self.incoming.timeline).count().max(ends(&self.timeline).count());
        if (1..=self.spec.console.len()).contains(&ended) {
            self.spec.console.remove(ended - 1);
        }
    }

    /// The lines that have been entered, and that the run has not come to.
    pub fn waiting_lines(&self) -> &[String] {
        let begun = self.timeline.steps().iter().filter_map(|step| match &step.event {
            Event::ConsoleInput { text, .. } => Some(text),
            _ => None,
        });
        let count = begun.zip(&self.spec.console).take_while(|(run, typed)| run == typed).count();
        &self.spec.console[count..]
    }

    /// The last step of a finished run is on screen.
    pub fn is_at_end(&self) -> bool {
        self.step == self.last_step() && matches!(self.ending, Some(Ending::Finished(_)))
    }

    /// The first prepared line that has not been entered in its turn. Others may come between them.
    pub fn next_prepared(&self) -> Option<String> {
        let mut entered = self.spec.console.iter();
        let mut prepared = statements(&self.program.prepared).into_iter();
        prepared.find(|line| !entered.any(|it| it == line)).filter(|_| !self.is_recorded)
    }
}

/// The steps at which the program, and then each console line, has ended.
fn ends(timeline: &Timeline) -> impl Iterator<Item = usize> {
    let steps = timeline.steps().iter().enumerate();
    steps.filter(|(_, step)| matches!(step.event, Event::ApplicationEnded { .. })).map(|it| it.0)
}

/// One for each line, except that a line which cannot begin a statement joins the one before.
fn statements(text: &str) -> Vec<String> {
    let mut statements: Vec<String> = Vec::new();
    for line in text.lines().map(str::trim_end).filter(|line| !line.is_empty()) {
        let first_word = line.split([' ', ':']).next().unwrap_or_default();
        let goes_on = line.starts_with([' ', '\t', '.', ')', ']', '}'])
            || ["else", "elif", "except", "catch", "finally"].contains(&first_word);
        match statements.last_mut() {
            Some(statement) if goes_on => *statement += &format!("\n{line}"),
            _ => statements.push(line.trim_start().to_owned()),
        }
    }
    statements
}

#[cfg(test)]
mod tests {
    use super::super::Action;
    use super::super::tests::{act, running};
    use super::*;
    use crate::link::Link;
    use crate::trace::Fault;

    const ENDLESS: &str = "while (true) {}";

    #[test]
    fn an_action_plays_from_its_job_and_any_other_line_shows_its_end() {
        let mut session = running("val numbers = sc.parallelize(1 to 4, 2)\nnumbers.count()");
        act(&mut session, Action::Enter("numbers.map(_ + 1).sum()".into()));
        let event = &session.timeline.steps()[session.step].event;
        assert!(session.playing && matches!(event, Event::JobStarted(job) if job.id == 1));
        act(&mut session, Action::Enter("val n = 1".into()));
        assert!(!session.playing && session.is_at_end());
    }

    #[test]
    fn stop_drops_the_line_that_loops_and_no_other() {
        let mut session = running("val n = 1");
        act(&mut session, Action::Enter("n".into()));
        let steps = session.timeline.steps().len();
        session.apply(Action::Enter(ENDLESS.into()));
        session.apply(Action::Enter("n + 1".into()));
        assert_eq!(session.apply(Action::Stop), Some(Effect::Stop));
        assert_eq!(session.spec.console, ["n", "n + 1"]);
        assert_eq!(session.waiting_lines(), ["n + 1"]);
        assert_eq!(session.timeline.steps().len(), steps);

        let mut session = Session::new(Default::default());
        for action in
            [Action::Edit(ENDLESS.into()), Action::Run, Action::Enter("1".into()), Action::Stop]
        {
            session.apply(action);
        }
        assert_eq!(session.spec.console, ["1"]);
    }

    #[test]
    fn a_line_waits_while_no_executor_is_alive() {
        let mut session = running("val numbers = sc.parallelize(1 to 4, 2)");
        (0..4).for_each(|it| act(&mut session, Action::Inject(Fault::KillExecutor(it))));
        act(&mut session, Action::Enter("numbers.count()".into()));
        act(&mut session, Action::Enter("1 + 1".into()));
        assert_eq!(session.waiting_lines(), ["1 + 1"]);
        act(&mut session, Action::Inject(Fault::ReplaceExecutor(0)));
        assert!(session.waiting_lines().is_empty());
    }

    #[test]
    fn a_step_past_the_end_enters_the_next_prepared_line() {
        let mut session = running("var n = 1");
        act(&mut session, Action::Prepare("n += 1\n\nif (n > 1) {\n  n = 7\n}\nn += 1".into()));
        let link = Link::decode(&session.link().encode()).unwrap();
        assert_eq!(link.program.prepared, session.program.prepared);

        let forward = || Action::StepBy(1);
        for action in [Action::StepBy(-1), forward(), forward(), Action::Enter("n".into())] {
            act(&mut session, action);
        }
        (0..3).for_each(|_| act(&mut session, forward()));
        assert_eq!(session.spec.console, ["n += 1", "n", "if (n > 1) {\n  n = 7\n}", "n += 1"]);
        act(&mut session, Action::Run);
        assert_eq!(session.next_prepared().as_deref(), Some("n += 1"));
    }
}
