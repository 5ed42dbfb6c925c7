//! The command line: `rddscope run`, `inspect` and `export`, and a teacher's `check`,
//! `student-copy` and `grade`.

mod arguments;
mod check;
mod disk;
mod explore;
mod export;
mod grade;
mod inspect;
mod lesson_file;
mod memory;
mod operator_names;
mod program;
mod records;
mod rehearsal;
mod reporter;
mod sandbox;
mod spared_disk;
mod standard_output;
mod summary;
mod words;

use std::io::{self, IsTerminal, Read};
use std::process::ExitCode;
use std::sync::OnceLock;
use std::thread;
use std::time::Instant;

use clap::Parser;

use crate::cluster::{Driver, threads};
use crate::rdd::FileSystem;
use crate::trace::RunSpec;
use crate::trace::{StreamInput, TypedLine};
use arguments::{Arguments, Command, Run};
use program::read_program;
use records::Records;
use reporter::Reporter;

const FAILED_PROGRAM: u8 = 1;
const WRONG_CALL: u8 = 2;

/// Standard input can be read only once, and exploring runs the program again.
static SOCKET_LINES: OnceLock<Vec<TypedLine>> = OnceLock::new();

/// Runs the `rddscope` command with the arguments of this process.
pub fn run_command_line() -> ExitCode {
    let command = Arguments::parse().command;
    let (most_mib, status) = match command {
        Command::Sandbox { memory, .. } => (memory, sandbox::OUT_OF_MEMORY),
        _ => (memory::MOST_MIB, FAILED_PROGRAM),
    };
    thread::spawn(move || memory::watch(most_mib, status));
    let driver = thread::Builder::new().stack_size(threads::STACK_BYTES).spawn(|| match command {
        Command::Run(arguments) => run(arguments),
        Command::Export(arguments) => export::export(&arguments),
        Command::Inspect(arguments) => inspect::inspect(&arguments),
        Command::Check(arguments) => check::check(&arguments),
        Command::StudentCopy(arguments) => lesson_file::student_copy(&arguments),
        Command::Grade(arguments) => grade::grade(&arguments),
        Command::Sandbox { reads_disk, .. } => sandbox::inside::serve(reads_disk),
    });
    match driver.map(thread::JoinHandle::join) {
        Ok(Ok(Ok(true))) => ExitCode::SUCCESS,
        Ok(Ok(Err(mistake))) => {
            eprintln!("error: {mistake}");
            ExitCode::from(WRONG_CALL)
        }
        _ => ExitCode::from(FAILED_PROGRAM),
    }
}

/// Whether the program succeeded, or else what is wrong with the call.
fn run(arguments: Run) -> Result<bool, String> {
    let path = &arguments.file;
    let Some((language, source)) = read_program(path)? else { return Ok(false) };
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut spec = RunSpec {
        name: name.clone(),
        path: path.display().to_string(),
        language,
        source: source.clone(),
        echo: arguments.echo,
        cluster: arguments.cluster(),
        conf: arguments.submission.conf(),
        arguments: arguments.submission.arguments.clone(),
        faults: arguments.faults()?,
        stream: StreamInput { batches: arguments.batches, ..StreamInput::default() },
        ..RunSpec::default()
    };
    let records = Records::new(&arguments, &source)?;
    let mut reporter = Reporter::new(path.display().to_string(), source, &spec.faults);
    let mut steps = Vec::new();
    let files: Box<dyn FileSystem> = match arguments.explore {
        true => Box::new(spared_disk::SparedDisk::default()),
        false => Box::new(disk::Disk),
    };
    let start = Instant::now();
    let mut driver = Driver::new(spec.clone(), files)
        .with_chaos(arguments.chaos)
        .with_socket(|| SOCKET_LINES.get_or_init(read_standard_input).clone());
    let accesses = driver.files().accesses.clone();
    let ending = threads::run(&mut driver, |step| {
        reporter.report(&step.event);
        steps.extend(records.are_wanted().then_some(step));
    });

    let has_succeeded = reporter.finish(ending);
    records.write(&name, &steps, &accesses)?;
    if has_succeeded && arguments.explore {
        spec.stream.lines = SOCKET_LINES.get().cloned().unwrap_or_default();
        return explore::explore(spec, arguments.budget.get(), start.elapsed());
    }
    Ok(has_succeeded)
}

fn read_standard_input() -> Vec<TypedLine> {
    if io::stdin().is_terminal() {
        eprintln!("Type the socket's lines. An empty line ends a batch, and Ctrl+D the input.");
    }
    let mut bytes = Vec::new();
    if let Err(error) = io::stdin().read_to_end(&mut bytes) {
        eprintln!("warning: cannot read standard input: {error}");
    }
    TypedLine::parse(&String::from_utf8_lossy(&bytes))
}
