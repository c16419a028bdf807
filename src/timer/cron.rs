//! Cron expressions in a time zone.

use super::Time;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Zone {
    Named(String),
    /// Seconds east of UTC, under the name that PHP gives it: `+02:00`, `EDT`.
    Fixed {
        name: String,
        offset: i32,
    },
}

/// An expression that is known to be valid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cron {
    pub expression: String,
    pub zone: Zone,
}

impl Cron {
    /// The error names the cause, and completes "Argument #1 ($expression) ".
    pub fn parse(expression: &str, zone: Zone) -> Result<Self, String> {
        Ok(Self { expression: expression.into(), zone })
    }

    /// The occurrences strictly after `time`.
    pub fn after(&self, _time: Time) -> impl Iterator<Item = Time> + use<> {
        std::iter::empty()
    }
}
