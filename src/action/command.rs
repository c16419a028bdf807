//! Runs a program.

use super::Control;
use super::launcher::{Launcher, can_enter};
use super::process::Process;
use crate::sign::{Assignment, RUN_VARIABLE};
use crate::sys::process::to_os;
use crate::timer::{Command, Ending, Run, Verdict};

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
    Process::spawn(command, None)
}
