//! `rddscope run --explore`: the search for a fault that breaks the program, and its report.

use std::io::{self, IsTerminal};
use std::time::Duration;

use super::arguments::fault_flag;
use super::inspect::printable;
use super::memory::MOST_MIB;
use super::sandbox::{Sandbox, Terms};
use super::words::say;
use crate::lesson::{Explorer, RUN_SECONDS, Trial};
use crate::trace::RunSpec;

/// A broken program breaks in much the same way under many faults.
const MOST_SHOWN: usize = 5;

/// `took` is the time of the run without a fault. Gives false if it could not search.
pub fn explore(spec: RunSpec, budget: usize, took: Duration) -> Result<bool, String> {
    let time = Duration::from_secs(RUN_SECONDS.into()) + 10 * took;
    let mut sandbox = Sandbox::new(Terms { time, memory_mib: MOST_MIB, reads_disk: true });
    let mut explorer = Explorer::new(spec, budget);
    while let Some(spec) = explorer.wanted() {
        let ran = sandbox.run(spec)?;
        explorer.take(ran);
        show_progress(&explorer);
    }
    if let Some(obstacle) = explorer.obstacle() {
        eprintln!("error: cannot explore. {}", printable(&obstacle.in_words(&say)));
        return Ok(false);
    }
    report(&explorer);
    Ok(true)
}

fn show_progress(explorer: &Explorer) {
    let (tried, planned) = explorer.progress();
    if io::stderr().is_terminal() {
        let end = if tried == planned { "\n" } else { "" };
        eprint!("\rexploring: {tried} of {planned} faults{end}");
    } else if tried < planned && tried % 50 == 0 {
        eprintln!("exploring: {tried} of {planned} faults");
    }
}

fn report(explorer: &Explorer) {
    let (tried, possible) = (explorer.trials().len(), explorer.possible());
    match (tried, possible) {
        (_, 0) => return eprintln!("No task runs, so there is no fault to try."),
        _ if tried == possible => eprintln!("Tried all {tried} single faults that matter."),
        _ => eprintln!("Tried {tried} of the {possible} single faults that matter; see --budget."),
    }
    if let Some(worst) = explorer.worst() {
        eprintln!("The worst recovery:");
        show(worst, &worst.cost_in_words(&say));
    }
    match explorer.breaking().count() {
        0 => eprintln!("No fault that was tried changes the answer."),
        count => eprintln!("The answer changes under {count} of them:"),
    }
    explorer.breaking().take(MOST_SHOWN).for_each(|it| show(it, &it.in_words(&say)));
    if let Some(more @ 1..) = explorer.breaking().count().checked_sub(MOST_SHOWN) {
        eprintln!("  and {more} more");
    }
}

fn show(trial: &Trial, words: &str) {
    eprintln!("  {}", printable(words));
    let flags: Vec<_> = trial.faults.iter().map(fault_flag).collect();
    eprintln!("    To see it, run with {}", flags.join(" "));
}
