//! Whether PHP-FPM has the extension, and means the same schedulers as the command line.

use super::{Finding, ok, problem, warning};
use crate::sys::process::{own_program, to_os};
use crate::sys::survey;
use bstr::ByteSlice;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub fn check(dir: &Path) -> Vec<Finding> {
    let mut findings: Vec<_> = programs().iter().map(|program| settings(program, dir)).collect();
    if findings.is_empty() {
        let fix = "if no web server loads the extension, run `php-scheduler serve` as a service";
        findings.push(warning("fpm", "No PHP-FPM was found, which is what resumes timers after a reboot", fix));
    }
    let is_bare = |pid: &i32| survey::has_mapped(*pid, "scheduler.so") == Some(false);
    findings.extend(survey::titled("php-fpm: master").filter(is_bare).map(|pid| {
        warning(
            "fpm",
            format!("The PHP-FPM that runs as process {pid} was started without the extension"),
            "restart it, if its sites use the scheduler",
        )
    }));
    findings
}

/// Those on the PATH, and those installed with this PHP.
fn programs() -> BTreeSet<PathBuf> {
    let beside = Path::new(to_os(&own_program())).ancestors().nth(2).map(|prefix| prefix.join("sbin"));
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::env::split_paths(&path).filter(|folder| folder.is_absolute()).chain(beside);
    let is_fpm = |name: &[u8]| {
        name.strip_prefix(b"php-fpm").is_some_and(|version| version.find_not_byteset("0123456789.").is_none())
    };
    folders
        .flat_map(|folder| folder.read_dir().into_iter().flatten().flatten())
        .filter(|entry| is_fpm(entry.file_name().as_encoded_bytes()))
        .filter_map(|entry| entry.path().canonicalize().ok())
        .collect()
}

fn settings(program: &Path, dir: &Path) -> Finding {
    let name = program.display();
    let info = match Command::new(program).arg("-i").stdin(Stdio::null()).output() {
        Ok(output) => output.stdout,
        Err(error) => {
            return warning("fpm", format!("{name} cannot be asked for its settings: {error}"), "run doctor with sudo");
        }
    };
    let value = |setting: &str| {
        let line = info.lines().find_map(|line| line.strip_prefix(setting.as_bytes())?.strip_prefix(b" => "))?;
        Some(line.split_str(" => ").next()?.to_str_lossy())
    };
    match value("scheduler.dir") {
        Some(theirs) if Path::new(&*theirs) == dir => ok("fpm", format!("{name} loads the extension")),
        Some(theirs) => warning(
            "fpm",
            format!("{name} keeps its timers in {theirs}, and the command line in {}", dir.display()),
            format!("give both the same scheduler.dir, or pass --dir {theirs}"),
        ),
        None => {
            let scanned = value("Scan this dir for additional .ini files").filter(|folder| folder.starts_with('/'));
            let file = scanned.map_or("its php.ini".into(), |folder| format!("{folder}/scheduler.ini"));
            let fix = format!(
                "run `sudo make install` for that PHP, or put extension=scheduler in {file}; then restart PHP-FPM"
            );
            problem("fpm", format!("{name} does not load the extension"), fix)
        }
    }
}
