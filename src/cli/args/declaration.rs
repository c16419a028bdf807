//! The options that declare a timer. The comments here are the help.

use super::{choice, count, name};
use crate::timer::{Missed, Name, Overlap};
use clap::{ArgGroup, Args};
use std::ffi::OsString;

#[derive(Args)]
pub struct Once {
    /// Keep a timer that is waiting under the same id
    #[arg(long, requires = "id")]
    pub no_replace: bool,
    #[command(flatten)]
    pub terms: Box<Terms>,
}

#[derive(Args)]
pub struct Recurring {
    /// When it runs first
    #[arg(long, value_name = "TIME")]
    pub start: Option<String>,
    /// When it ends
    #[arg(long, value_name = "TIME")]
    pub until: Option<String>,
    /// End after this many runs
    #[arg(long, value_name = "N", value_parser = count())]
    pub times: Option<u64>,
    /// When it is due and the last run has not ended
    #[arg(long, default_value = "skip", ignore_case = true, value_parser = choice(Overlap::ALL, Overlap::name))]
    pub overlap: Overlap,
    /// When its times passed while nothing could run it
    #[arg(long, default_value = "run_once", ignore_case = true, value_parser = choice(Missed::ALL, Missed::name))]
    pub missed: Missed,
    /// Delay each run by up to this long
    #[arg(long, value_name = "DURATION")]
    pub jitter: Option<String>,
    #[command(flatten)]
    pub terms: Box<Terms>,
}

#[derive(Args)]
pub struct Terms {
    /// Replaces a timer that has this id
    #[arg(long, value_parser = name())]
    pub id: Option<Name>,
    /// Timers of a group are paused, limited and cleared together
    #[arg(short, long, default_value = crate::timer::DEFAULT_GROUP, value_parser = name())]
    pub group: Name,
    /// Timers with the same lock run one at a time
    #[arg(long, value_name = "NAME", value_parser = name())]
    pub lock: Option<Name>,
    /// For each attempt; 0 is none
    #[arg(long, value_name = "DURATION")]
    pub timeout: Option<String>,
    /// Counting the first, or "unlimited"
    #[arg(long, value_name = "N", help_heading = "Retries")]
    pub attempts: Option<String>,
    /// Before the first retry [default: 1s]
    #[arg(long, value_name = "DURATION", help_heading = "Retries")]
    pub retry_delay: Option<String>,
    /// What each delay grows by [default: 2]
    #[arg(long, value_name = "FACTOR", help_heading = "Retries")]
    pub retry_factor: Option<f64>,
    /// The longest delay [default: 1h]
    #[arg(long, value_name = "DURATION", help_heading = "Retries")]
    pub retry_max_delay: Option<String>,
    #[command(flatten)]
    pub action: What,
}

#[derive(Args)]
#[command(group = ArgGroup::new("action").required(true).args(["url", "call", "command"]))]
pub struct What {
    /// An address to request
    pub url: Option<String>,
    /// [default: GET, or POST with data]
    #[arg(short = 'X', long, conflicts_with_all = ["call", "command"], help_heading = "Requests")]
    pub method: Option<String>,
    /// 'Name: value'; may be repeated
    #[arg(short = 'H', long, conflicts_with_all = ["call", "command"], help_heading = "Requests")]
    pub header: Vec<OsString>,
    /// The body
    #[arg(long, conflicts_with_all = ["call", "command", "data_json"], help_heading = "Requests")]
    pub data: Option<OsString>,
    /// The body, sent as application/json
    #[arg(long, value_name = "JSON", conflicts_with_all = ["call", "command"], help_heading = "Requests")]
    pub data_json: Option<String>,
    /// A function, Class::method or invokable class to call
    #[arg(long, value_name = "CALLABLE", help_heading = "PHP calls")]
    pub call: Option<String>,
    /// A JSON array, or an object of named arguments
    #[arg(long, value_name = "JSON", conflicts_with_all = ["url", "command"], help_heading = "PHP calls")]
    pub arguments: Option<String>,
    /// The file that loads the application [default: scheduler.bootstrap]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["url", "command"], help_heading = "PHP calls")]
    pub bootstrap: Option<OsString>,
    /// The folder to start in [default: the present one]
    #[arg(long, value_name = "PATH", conflicts_with_all = ["url", "call"], help_heading = "Programs")]
    pub cwd: Option<OsString>,
    /// NAME=VALUE; may be repeated
    #[arg(long, value_name = "VARIABLE", conflicts_with_all = ["url", "call"], help_heading = "Programs")]
    pub env: Vec<OsString>,
    /// A program and its arguments, run with no shell
    #[arg(last = true)]
    pub command: Vec<OsString>,
}
