//! How an export spells bytes, times, lengths of time and choices.

use crate::cli::host::Checked;
use crate::timer::duration::Duration;
use crate::timer::{Cause, Missed, Outcome, Overlap, RunId, Span, Time, Value, check, format_time};
use crate::view;
use bstr::BString;
use jiff::fmt::temporal::Pieces;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A string, or `{"$base64": "..."}` for one that is not UTF-8.
pub struct Bytes(pub BString);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        super::value::serialize_bytes(&self.0, serializer)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match super::Exact::deserialize(deserializer)?.0 {
            Value::String(bytes) => Ok(Self(bytes)),
            _ => Err(D::Error::custom("expected a string")),
        }
    }
}

impl Bytes {
    /// As an id, group or lock.
    pub fn name(&self, field: &str) -> Checked<BString> {
        check::name(&self.0).map_err(|problem| format!("{field} {problem}"))
    }
}

/// Something that is written as a string.
pub trait Spelling: Sized {
    fn spell(&self) -> String;
    /// The error says what was expected.
    fn read(text: &str) -> Checked<Self>;
}

pub struct Text<T>(pub T);

impl<T: Spelling> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.spell())
    }
}

impl<'de, T: Spelling> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let refuse = |problem| D::Error::custom(format!("\"{}\" {problem}", view::excerpt(&text, 80, false)));
        T::read(text.trim()).map(Text).map_err(refuse)
    }
}

pub struct Moment(pub Time);

impl Spelling for Moment {
    fn spell(&self) -> String {
        format_time(self.0).replace(".000000", "")
    }

    fn read(text: &str) -> Checked<Self> {
        let pieces = Pieces::parse(text).ok();
        let parts =
            pieces.and_then(|pieces| Some((pieces.date().to_datetime(pieces.time()?), pieces.to_numeric_offset()?)));
        let (clock, offset) = parts.ok_or("must be a time with its offset, such as 2030-01-31T09:00:00Z")?;
        let since_epoch =
            clock.duration_since(jiff::civil::date(1970, 1, 1).into()) - offset.duration_since(jiff::tz::Offset::UTC);
        Ok(Self(check::time(since_epoch.as_micros() as Time)?))
    }
}

pub struct Length(pub Span);

impl Spelling for Length {
    fn spell(&self) -> String {
        view::exact_duration(self.0)
    }

    fn read(text: &str) -> Checked<Self> {
        Ok(Self(Duration::parse(text)?.fixed()?))
    }
}

pub type At = Text<Moment>;
pub type For = Text<Length>;

impl At {
    pub fn new(time: Time) -> Self {
        Self(Moment(time))
    }

    /// `None` for 0, which stands for never.
    pub fn unless_zero(time: Time) -> Option<Self> {
        (time != 0).then(|| Self::new(time))
    }

    pub fn time(self) -> Time {
        self.0.0
    }
}

impl For {
    pub fn of(span: Span) -> Self {
        Self(Length(span))
    }

    pub fn span(self) -> Span {
        self.0.0
    }
}

impl Spelling for RunId {
    fn spell(&self) -> String {
        self.to_string()
    }

    fn read(text: &str) -> Checked<Self> {
        let number = u128::from_str_radix(text, 16).ok().filter(|_| text.len() == 32);
        Ok(Self(number.ok_or("must be 32 hexadecimal digits")?.to_be_bytes()))
    }
}

macro_rules! spelled_by_name {
    ($($choice:ty),+) => {$(
        impl Spelling for $choice {
            fn spell(&self) -> String {
                self.name().into()
            }

            fn read(text: &str) -> Checked<Self> {
                let found = Self::ALL.into_iter().find(|choice| choice.name().eq_ignore_ascii_case(text));
                found.ok_or_else(|| format!("must be one of {}", Self::ALL.map(Self::name).join(", ")))
            }
        }
    )+};
}
spelled_by_name!(Cause, Missed, Outcome, Overlap);

/// For `skip_serializing_if`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
