//! The options of the commands that read and steer. The comments here are the help.

use super::{choice, count, name};
use crate::timer::{Name, Outcome, State};
use clap::{Args, value_parser};
use std::path::PathBuf;

#[derive(Args)]
pub struct Group {
    #[arg(value_parser = name())]
    pub name: Name,
}

#[derive(Args, Clone, Copy)]
pub struct Format {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Extent {
    /// Print at most this many [default: 50 in a table on a terminal, otherwise all]
    #[arg(short = 'n', long, value_name = "N", value_parser = count())]
    pub limit: Option<u64>,
    /// Print all, also on a terminal
    #[arg(short, long, conflicts_with = "limit")]
    pub all: bool,
    /// Print one JSON array
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct List {
    /// Only this group's
    #[arg(short, long, value_parser = name())]
    pub group: Option<Name>,
    /// Only those in this state
    #[arg(short, long, ignore_case = true, value_parser = choice(State::ALL, State::name))]
    pub state: Option<State>,
    #[command(flatten)]
    pub extent: Extent,
}

#[derive(Args)]
pub struct History {
    /// Only this timer's
    #[arg(value_parser = name())]
    pub id: Option<Name>,
    /// Only this group's
    #[arg(short, long, value_parser = name())]
    pub group: Option<Name>,
    /// Only those that ended this way
    #[arg(short, long, ignore_case = true, value_parser = choice(Outcome::ALL, Outcome::name))]
    pub outcome: Option<Outcome>,
    /// How many
    #[arg(short = 'n', long, value_name = "N", default_value_t = 20)]
    pub limit: usize,
    /// Print oldest first, and go on as runs finish
    #[arg(short, long)]
    pub follow: bool,
    /// Print one JSON array; with --follow, one object a line
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Ids {
    #[arg(required = true, value_name = "ID", value_parser = name())]
    pub ids: Vec<Name>,
}

#[derive(Args)]
pub struct Trigger {
    #[arg(required_unless_present = "failed", value_name = "ID", value_parser = name())]
    pub ids: Vec<Name>,
    /// All failed timers
    #[arg(long, conflicts_with = "ids")]
    pub failed: bool,
    /// With --failed: only this group's
    #[arg(short, long, conflicts_with = "ids", value_parser = name())]
    pub group: Option<Name>,
}

#[derive(Args)]
pub struct Expression {
    /// Five fields, six with seconds first, or a name such as @daily; put it in quotes
    pub expression: String,
    /// Such as Europe/Berlin [default: PHP's]
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true)]
    pub timezone: Option<String>,
}

#[derive(Args)]
pub struct Preview {
    #[command(flatten)]
    pub expression: Expression,
    /// How many
    #[arg(short = 'n', long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u16).range(1..=10_000))]
    pub count: u16,
    /// Start after this time [default: now]
    #[arg(long, value_name = "TIME")]
    pub after: Option<String>,
    #[command(flatten)]
    pub format: Format,
}

#[derive(Args)]
pub struct Crontab {
    /// A file, or - for standard input
    pub file: PathBuf,
    /// Only show what would change
    #[arg(long)]
    pub dry_run: bool,
    /// The group, which then holds these lines and nothing else [default: crontab:<file name>]
    #[arg(short, long, value_parser = name())]
    pub group: Option<Name>,
    /// Each line names a user, as is assumed for /etc/crontab and files in cron.d
    #[arg(long)]
    pub system: bool,
    /// For the lines before any CRON_TZ [default: the system's, as for cron]
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true)]
    pub timezone: Option<String>,
    /// Print one JSON array
    #[arg(long)]
    pub json: bool,
}
