//! The commands. The comments here are the help.

mod declaration;
mod options;

pub use declaration::{Once, Recurring, Terms, What};
pub use options::{Crontab, Expression, Extent, Format, Group, History, Ids, List, Preview, Trigger};

use crate::timer::{Name, check};
use clap::builder::{OsStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
use std::path::PathBuf;

/// Help text from pairs of a command line and what it does.
macro_rules! examples {
    ($($line:literal => $meaning:literal),+ $(; $more:literal)?) => {
        concat!("\x1b[1m\x1b[4mExamples:\x1b[0m", $("\n  \x1b[2m# ", $meaning, "\x1b[0m\n  ", $line,)+ $("\n\n", $more)?)
    };
}

/// Clap's own would put the action before the argument that it follows.
macro_rules! usage {
    ($start:literal $(, $other:literal)?) => {
        concat!("php-scheduler ", $start, " [OPTIONS] <URL|--call NAME|-- COMMAND", $("|", $other,)? ">")
    };
}

/// See and steer the timers of PHP's scheduler extension
#[derive(Parser)]
#[command(name = "php-scheduler", version, arg_required_else_help = true, after_help = examples!(
    "php-scheduler show nightly-report" => "Why has it not run?",
    "sudo php-scheduler --user www-data list" => "The timers of a web site",
    "php-scheduler in 10m https://shop.example/remind" => "A request in ten minutes";
    "Exit codes: 0 done, 1 no such timer or a problem found, 2 bad arguments or input, 3 scheduler unavailable"
))]
pub struct Arguments {
    #[command(subcommand)]
    pub verb: Verb,
    #[command(flatten)]
    pub target: Target,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Which scheduler")]
pub struct Target {
    /// The application [default: scheduler.app]
    #[arg(long, global = true, value_name = "NAME", value_parser = |name: &str| check::app(name.as_bytes()))]
    pub app: Option<String>,
    /// Whose scheduler, for root [default: scheduler.user]
    #[arg(long, global = true, value_name = "NAME")]
    pub user: Option<String>,
    /// The folder of all schedulers [default: scheduler.dir]
    #[arg(long, global = true, value_name = "PATH")]
    pub dir: Option<PathBuf>,
    /// Leave a stopped scheduler stopped, as scheduler.autostart=0 does
    #[arg(long, global = true)]
    pub no_autostart: bool,
}

#[derive(Subcommand)]
pub enum Verb {
    /// Say whether the scheduler runs, and count its timers
    #[command(after_help = examples!("php-scheduler status --json | jq .failed" => "How many timers have failed?"))]
    Status(Format),
    /// List timers, soonest first
    #[command(visible_alias = "ls", after_help = examples!(
        "php-scheduler list --group mail --state failed" => "What needs attention in a group",
        "php-scheduler list --json | jq -r '.[].id'" => "Every id"
    ))]
    List(List),
    /// Show a timer, and why it is waiting
    #[command(after_help = examples!("php-scheduler show nightly-report" => "Why has it not run?"))]
    Show {
        #[arg(value_parser = name())]
        id: Name,
        #[command(flatten)]
        format: Format,
    },
    /// List finished runs, newest first
    #[command(after_help = examples!(
        "php-scheduler history --outcome failed" => "The latest failures",
        "php-scheduler history nightly-report --follow" => "Watch one timer"
    ))]
    History(History),
    /// Run something once, at a time
    #[command(override_usage = usage!("at <TIME>"), after_help = examples!(
        "php-scheduler at 'tomorrow 09:00' https://shop.example/open" => "A request",
        "php-scheduler at 2030-01-01 --call 'App\\Prices::raise' --arguments '[5]' --bootstrap app.php" => "A PHP method"
    ))]
    At {
        /// Anything that PHP reads as a date, or Unix seconds
        #[arg(allow_negative_numbers = true)]
        time: String,
        #[command(flatten)]
        once: Once,
    },
    /// Run something once, after a delay
    #[command(override_usage = usage!("in <DELAY>"), after_help = examples!(
        "php-scheduler in 10m https://shop.example/remind --data-json '{\"order\": 7}'" => "A POST",
        "php-scheduler in 1h30m --id tidy -- rm -f /srv/shop/maintenance" => "A program"
    ))]
    In {
        /// Such as 30, 250ms, '5 minutes' or 1h30m
        #[arg(allow_negative_numbers = true)]
        delay: String,
        #[command(flatten)]
        once: Once,
    },
    /// Run something at an interval
    #[command(override_usage = usage!("every <INTERVAL>"), after_help = examples!(
        "php-scheduler every 5m https://shop.example/sync --jitter 30s" => "A request",
        "php-scheduler every 10s --id queue --start now -- php /srv/shop/work.php" => "A program, which needs an id"
    ))]
    Every {
        /// Such as 30, 250ms, '5 minutes' or 1h30m
        #[arg(allow_negative_numbers = true)]
        interval: String,
        #[command(flatten)]
        recurring: Recurring,
    },
    /// Run something by a cron expression
    #[command(override_usage = usage!("cron <EXPRESSION>"), after_help = examples!(
        "php-scheduler cron '30 7 * * MON-FRI' --timezone Europe/Berlin https://shop.example/report" => "On workdays",
        "php-scheduler cron @daily --id backup -- /srv/shop/backup.sh" => "A program, which needs an id"
    ))]
    Cron {
        #[command(flatten)]
        expression: Expression,
        #[command(flatten)]
        recurring: Recurring,
    },
    /// Print the next times of a cron expression
    #[command(after_help = examples!("php-scheduler preview '0 9 * * 1#1' -n 3" => "The next three first Mondays"))]
    Preview(Preview),
    /// Remove timers
    #[command(after_help = examples!("php-scheduler cancel reminder-7 reminder-8" => "Two timers"))]
    Cancel(Ids),
    /// Keep timers from starting
    #[command(after_help = examples!("php-scheduler pause nightly-report" => "Until it is resumed"))]
    Pause(Ids),
    /// Let paused timers start again
    #[command(after_help = examples!("php-scheduler resume nightly-report" => "Undo a pause"))]
    Resume(Ids),
    /// Run timers now, also failed ones
    #[command(after_help = examples!(
        "php-scheduler trigger nightly-report" => "One timer",
        "php-scheduler trigger --failed --group mail" => "All failed timers of a group"
    ))]
    Trigger(Trigger),
    /// End the runs that timers have in progress
    #[command(after_help = examples!("php-scheduler stop nightly-report" => "A recurring timer stays scheduled"))]
    Stop(Ids),
    /// List, pause, limit and clear groups
    #[command(subcommand, after_help = examples!(
        "php-scheduler group pause mail" => "Start nothing in a group",
        "php-scheduler group limit mail --concurrency 4 --per-second 10" => "Go easy on a mail server"
    ))]
    Group(GroupVerb),
    /// Run what is due, and wait for it
    #[command(after_help = examples!("* * * * * php-scheduler --no-autostart run-due" => "From cron, with nothing resident"))]
    RunDue,
    /// Keep the scheduler running in the foreground, and log to stderr
    #[command(after_help = examples!("php-scheduler --user www-data serve" => "For systemd or a container"))]
    Serve,
    /// Let runs finish, then end the scheduler; timers stay stored
    #[command(after_help = examples!("php-scheduler shutdown" => "The next call starts it again"))]
    Shutdown,
    /// Write all timers and group settings as JSON Lines
    #[command(after_help = examples!(
        "php-scheduler export backup.jsonl" => "Back up a live scheduler",
        "php-scheduler export | ssh new-host php-scheduler import -" => "Copy to another host"
    ))]
    Export {
        /// Replaced only by a complete export; it holds credentials, so only you can read it
        #[arg(default_value = "-")]
        file: PathBuf,
    },
    /// Read an export: all of it, or nothing
    #[command(after_help = examples!("php-scheduler import backup.jsonl" => "Timers with the same ids are replaced"))]
    Import {
        /// A file, or - for standard input
        #[arg(default_value = "-")]
        file: PathBuf,
        /// Only check it
        #[arg(long)]
        dry_run: bool,
    },
    /// Turn the lines of a crontab into timers
    #[command(after_help = examples!(
        "crontab -l | php-scheduler import-crontab --dry-run -" => "See what your crontab would become",
        "sudo php-scheduler --user www-data import-crontab /etc/cron.d/shop" => "A file whose lines name a user"
    ))]
    ImportCrontab(Crontab),
    /// Check for what goes wrong in practice, and say how to fix it
    #[command(after_help = examples!("sudo php-scheduler --user www-data doctor" => "Root can also see inside PHP-FPM"))]
    Doctor(Format),
    /// Print a shell's completion script
    #[command(after_help = examples!("source <(php-scheduler completions bash)" => "In ~/.bashrc"))]
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub enum GroupVerb {
    /// List the groups that have timers or settings
    #[command(visible_alias = "ls")]
    List(Extent),
    /// Show a group's settings and counts
    Show {
        #[command(flatten)]
        group: Group,
        #[command(flatten)]
        format: Format,
    },
    /// Start nothing in a group, timers added later included
    Pause(Group),
    /// Let a paused group start timers again
    Resume(Group),
    /// Set a group's limits; one that is left out is lifted
    Limit {
        #[command(flatten)]
        group: Group,
        /// Runs at once
        #[arg(long, value_name = "N", value_parser = count())]
        concurrency: Option<u64>,
        /// Starts a second
        #[arg(long, value_name = "RATE")]
        per_second: Option<f64>,
    },
    /// Set what runs when a timer of the group fails for good
    #[command(override_usage = usage!("group on-failure <NAME>", "--none"))]
    OnFailure {
        #[command(flatten)]
        group: Group,
        /// Run nothing
        #[arg(long, group = "action")]
        none: bool,
        #[command(flatten)]
        action: Box<What>,
    },
    /// Cancel a group's timers, and stop their runs
    Clear(Group),
}

fn name() -> impl TypedValueParser<Value = Name> {
    OsStringValueParser::new().try_map(|name| check::name(name.as_encoded_bytes()))
}

fn count() -> impl TypedValueParser<Value = u64> {
    value_parser!(i64).try_map(check::count)
}

fn choice<T: Copy + Send + Sync + 'static, const N: usize>(
    all: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |given: String| all.into_iter().find(|choice| name(*choice).eq_ignore_ascii_case(&given));
    PossibleValuesParser::new(all.map(name)).try_map(move |given| find(given).ok_or("is not one of the choices"))
}
