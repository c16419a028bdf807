//! Standard output and error. Colour is for terminals only, and heeds `NO_COLOR`.

use super::failure::{Failure, Result};
use super::host::Host;
use crate::protocol::Counts;
use crate::timer::{Outcome, State, Time, format_time};
use crate::view;
use console::{Term, style};
use jiff::{Timestamp, tz::TimeZone};
use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

pub struct Output {
    stream: BufWriter<StdoutLock<'static>>,
    /// `None` unless it is a terminal.
    pub columns: Option<usize>,
    /// PHP's.
    zone: TimeZone,
}

impl Output {
    pub fn new(host: &dyn Host) -> Self {
        let terminal = Term::stdout();
        Self {
            stream: BufWriter::with_capacity(64 << 10, io::stdout().lock()),
            columns: terminal.is_term().then(|| terminal.size().1.into()),
            zone: host.zone(None).ok().and_then(|zone| zone.rules()).unwrap_or(TimeZone::UTC),
        }
    }

    pub fn line(&mut self, text: impl Display) -> Result {
        Ok(writeln!(self, "{text}")?)
    }

    /// Text after `lead`. On a terminal it is wrapped, and its further lines are indented to match.
    pub fn paragraph(&mut self, lead: &str, text: &str) -> Result {
        let indent = " ".repeat(console::measure_text_width(lead));
        let width = self.columns.unwrap_or(usize::MAX);
        let options = textwrap::Options::new(width).initial_indent(lead).subsequent_indent(&indent);
        self.line(textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false)))
    }

    /// Labels, with their values lined up.
    pub fn fields(&mut self, fields: &[(&str, String)]) -> Result {
        let width = fields.iter().map(|(label, _)| label.len()).max().unwrap_or_default();
        fields.iter().try_for_each(|(label, value)| self.paragraph(&format!("{:width$}  ", style(label).dim()), value))
    }

    pub fn clock(&self, time: Time, format: &str) -> String {
        clock(time, &self.zone, format)
    }

    /// `Sat 2027-01-02 16:00:00 UTC (in 5m)`.
    pub fn moment(&self, time: Time, now: Time) -> String {
        format!("{} ({})", self.clock(time, DATE), view::relative(time, now))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

pub const DATE: &str = "%a %Y-%m-%d %H:%M:%S %Z";

pub fn clock(time: Time, zone: &TimeZone, format: &str) -> String {
    let local = Timestamp::from_microsecond(time).map(|instant| instant.to_zoned_datetime(zone.clone()));
    local.map_or_else(|_| format_time(time), |local| local.strftime(format).to_string())
}

/// Something for the reader that is not part of the result.
pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", style(text).for_stderr().dim());
}

/// Returns its exit code.
pub fn report(failure: &Failure) -> u8 {
    if !failure.message.is_empty() {
        let _ =
            writeln!(io::stderr(), "{} {}", style("error:").for_stderr().red().bold(), view::escape(&failure.message));
    }
    failure.code as u8
}

pub fn state(state: State) -> String {
    let name = style(state.name());
    match state {
        State::Waiting => name,
        State::Running => name.green(),
        State::Paused => name.yellow(),
        State::Failed => name.red(),
    }
    .to_string()
}

pub fn outcome(outcome: Outcome) -> String {
    let name = style(outcome.name());
    match outcome {
        Outcome::Succeeded => name.green(),
        Outcome::Failed | Outcome::TimedOut => name.red(),
        Outcome::Stopped | Outcome::Interrupted | Outcome::Skipped => name.yellow(),
    }
    .to_string()
}

/// `3 waiting, 0 running, 0 paused, 1 failed`.
pub fn counts(Counts { waiting, running, paused, failed }: Counts) -> String {
    let part = |(count, of): (u64, State)| {
        format!("{} {}", view::count(count), if count > 0 { state(of) } else { of.name().into() })
    };
    [waiting, running, paused, failed].into_iter().zip(State::ALL).map(part).collect::<Vec<_>>().join(", ")
}
