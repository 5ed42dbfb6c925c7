//! The first visit: the page plays a run as far as its shuffle, invites a kill, and plays the
//! recovery. It only does what the learner could do, and stops at the first thing that they do.

use super::{Action, Effect, Session, USUAL_BEAT};
use crate::trace::{Event, ExecutorId, Fault};

const BEAT: u32 = 900;
/// How long the invitation stands before the page kills the executor itself.
const BEATS_TO_WAIT: u32 = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tour {
    /// For the run to end.
    Waiting,
    Playing,
    Inviting {
        victim: ExecutorId,
        beats_left: u32,
    },
    Recovering,
}

impl Session {
    /// `apply`, for as long as the tour lasts.
    pub(super) fn apply_on_tour(&mut self, tour: Tour, action: Action) -> Option<Effect> {
        self.tour = None;
        let is_the_pages_own =
            matches!(action, Action::Tick | Action::Receive(_) | Action::Compare(..));
        match (tour, action) {
            (Tour::Inviting { victim, beats_left: 0 }, Action::Tick) => {
                let effect = self.kill_and_play(Fault::KillExecutor(victim));
                self.tour = Some(Tour::Recovering);
                effect
            }
            (Tour::Inviting { victim, beats_left }, Action::Tick) => {
                self.tour = Some(Tour::Inviting { victim, beats_left: beats_left - 1 });
                None
            }
            (Tour::Inviting { .. }, Action::Inject(fault)) => {
                self.beat = USUAL_BEAT;
                self.kill_and_play(fault)
            }
            (_, action) if is_the_pages_own => {
                let effect = self.perform(action);
                self.tour = self.next_part(tour);
                self.beat = if self.tour.is_some() { BEAT } else { USUAL_BEAT };
                effect
            }
            (_, action) => {
                // The button says Pause, and must not start the playing again.
                (self.playing, self.beat) =
                    (self.playing && action == Action::TogglePlay, USUAL_BEAT);
                self.perform(action)
            }
        }
    }

    fn kill_and_play(&mut self, fault: Fault) -> Option<Effect> {
        let effect = self.perform(Action::Inject(fault));
        self.playing = true;
        effect
    }

    fn next_part(&mut self, tour: Tour) -> Option<Tour> {
        match tour {
            Tour::Waiting if self.ending.is_none() => Some(tour),
            Tour::Waiting => {
                let mut steps = self.timeline.steps().iter();
                self.pause_at(steps.position(|step| matches!(step.event, Event::JobStarted(_)))?);
                self.playing = true;
                Some(Tour::Playing)
            }
            _ if !self.playing => None,
            Tour::Playing => Some(
                self.victim()
                    .map_or(tour, |victim| Tour::Inviting { victim, beats_left: BEATS_TO_WAIT }),
            ),
            _ => Some(tour),
        }
    }

    /// Once a map stage is complete, the executor that holds its middle output.
    fn victim(&self) -> Option<ExecutorId> {
        let Event::StageCompleted { stage, .. } = self.timeline.steps()[self.step].event else {
            return None;
        };
        let shuffle = self.snapshot.shuffles.get(&self.snapshot.stages[&stage].info.shuffle?.id)?;
        Some(shuffle.outputs.get(&(shuffle.maps / 2))?.executor)
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::{act, running};
    use super::*;

    fn touring() -> Session {
        let mut session =
            running("sc.parallelize(1 to 6, 3).map(n => (n % 2, n)).reduceByKey(_ + _).count()");
        session.tour = Some(Tour::Waiting);
        act(&mut session, Action::Tick);
        session
    }

    fn tick_while(session: &mut Session, holds: impl Fn(Option<Tour>) -> bool) {
        for _ in 0..100 {
            if holds(session.tour) {
                act(session, Action::Tick);
            }
        }
        assert!(!holds(session.tour));
    }

    #[test]
    fn left_alone_it_kills_an_executor_and_plays_the_recovery() {
        let mut session = touring();
        tick_while(&mut session, |tour| tour.is_some());
        assert_eq!(
            (session.step, session.playing, session.beat),
            (session.last_step(), false, USUAL_BEAT)
        );
        assert_eq!(session.snapshot.tasks.values().filter(|task| task.rerun).count(), 1);
    }

    #[test]
    fn a_kill_that_it_has_invited_is_played_and_anything_else_stops_it() {
        let mut session = touring();
        tick_while(&mut session, |tour| tour == Some(Tour::Playing));
        act(&mut session, Action::Inject(Fault::KillExecutor(0)));
        assert_eq!((session.tour, session.playing), (None, true));

        for action in [Action::TakeOver, Action::TogglePlay, Action::Edit("1".into())] {
            let mut session = touring();
            let step = session.step;
            act(&mut session, action);
            assert_eq!((session.tour, session.playing, session.step), (None, false, step));
        }
    }
}
