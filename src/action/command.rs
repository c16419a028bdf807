//! Runs a program.

use super::Control;
use super::launcher::{Launcher, can_enter};
use super::process::Process;
use crate::sign::{Assignment, RUN_VARIABLE};
use crate::sys::process::to_os;
use crate::timer::{Command, Ending, Run, Verdict};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

const FAILED: Verdict = Verdict::Failed { retry_after: 0 };

pub async fn perform(launcher: &Launcher, action: &Command, run: Run, control: &Control) -> Ending {
    let started = tokio::select! {
        biased;
        () = control.called_off() => return Ending::new(Verdict::Halted),
        started = start(launcher, action, run) => started,
    };
    let exit = match started {
        Ok(process) => process.supervise(control).await,
        Err(ending) => return ending,
    };
    let ending = match exit.code() {
        _ if exit.halted || exit.shut_down => Ending::new(Verdict::Halted),
        Some(0) => Ending::new(Verdict::Succeeded),
        _ => Ending::with_error(FAILED, format!("The command {}", exit.describe())),
    };
    Ending { status: exit.code(), result: Some(exit.output), ..ending }
}

async fn start(launcher: &Launcher, action: &Command, run: Run) -> Result<Process, Ending> {
    let Some((program, arguments)) = action.argv.split_first() else {
        return Err(Ending::with_error(Verdict::Permanent, "The command names no program"));
    };
    let mut command = match &action.php {
        Some(php) => launcher.php(php).await,
        None => launcher.command(program),
    };
    if let Some(cwd) = &action.cwd {
        // The spawn's own error would seem to be about the program.
        if !can_enter(to_os(cwd).as_ref()) {
            return Err(Ending::with_error(
                FAILED,
                format!("Could not start {program}: cannot enter the folder {cwd}"),
            ));
        }
        command.current_dir(to_os(cwd));
    }
    let assignment = Assignment { run, dir: launcher.context.dir.clone(), app: launcher.context.app.clone() };
    command
        .args(arguments.iter().map(to_os))
        .envs(action.env.iter().map(|(name, value)| (to_os(name), to_os(value))))
        .env(RUN_VARIABLE, assignment.to_variable());
    Process::spawn(command, None).map_err(|mut ending| {
        ending.error = ending.error.map(|error| error + advice(action));
        ending
    })
}

/// For the two slips that the system reports as a missing file.
fn advice(action: &Command) -> &'static str {
    let [program, arguments @ ..] = &action.argv[..] else { return "" };
    let path = Path::new(action.cwd.as_ref().map(to_os).unwrap_or_default()).join(to_os(program));
    if !path.exists() && arguments.is_empty() && program.contains(&b' ') {
        "; there is no shell, so give the program and each argument as a string of its own"
    } else if path.is_absolute() && path.is_file() && starts_with_dos_line(&path) {
        "; its #! line ends in CRLF, so save it with Unix line endings"
    } else {
        ""
    }
}

fn starts_with_dos_line(script: &Path) -> bool {
    let mut line = Vec::new();
    let read = File::open(script).and_then(|file| BufReader::new(file.take(256)).read_until(b'\n', &mut line));
    read.is_ok() && line.starts_with(b"#!") && line.ends_with(b"\r\n")
}
