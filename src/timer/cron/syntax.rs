//! Checks an expression, names what is wrong with it, and spells it the way that croner reads it.

use croner::parser::CronParser;

/// Room to list every value of every field.
const LONGEST: usize = 1024;
const NICKNAMES: [(&str, &str); 7] = [
    ("@yearly", "0 0 1 1 *"),
    ("@annually", "0 0 1 1 *"),
    ("@monthly", "0 0 1 * *"),
    ("@weekly", "0 0 * * 0"),
    ("@daily", "0 0 * * *"),
    ("@midnight", "0 0 * * *"),
    ("@hourly", "0 * * * *"),
];

#[derive(PartialEq)]
struct Field {
    title: &'static str,
    min: u32,
    max: u32,
    /// Of the values from `min` on.
    names: &'static [&'static str],
}

const SECOND: Field = Field { title: "second", min: 0, max: 59, names: &[] };
const MINUTE: Field = Field { title: "minute", ..SECOND };
const HOUR: Field = Field { title: "hour", min: 0, max: 23, names: &[] };
const DAY: Field = Field { title: "day of the month", min: 1, max: 31, names: &[] };
const MONTH: Field = Field {
    title: "month",
    min: 1,
    max: 12,
    names: &["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"],
};
const WEEKDAY: Field =
    Field { title: "day of the week", min: 0, max: 6, names: &["SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"] };
/// Sunday's other number.
const LATE_SUNDAY: u32 = 7;

/// The one spelling of an expression, whatever its case and spacing.
pub fn tidy(expression: &str) -> Result<String, String> {
    if expression.len() > LONGEST {
        return Err(format!("must not be longer than {LONGEST} bytes"));
    }
    let spaced = expression.split_whitespace().collect::<Vec<_>>().join(" ");
    Ok(if spaced.starts_with('@') { spaced.to_ascii_lowercase() } else { spaced.to_ascii_uppercase() })
}

pub struct Pattern {
    pub times: croner::Cron,
    /// No time field starts with `*`.
    pub is_fixed: bool,
}

impl Pattern {
    /// Takes a tidy expression.
    pub fn parse(expression: &str) -> Result<Self, String> {
        let [second, minute, hour, day, month, weekday] = split(expression)?;
        if day == "?" && weekday == "?" {
            return Err("must not have \"?\" in both day fields".into());
        }
        let (both_days, weekday) = weekday.strip_prefix('+').map_or((false, weekday), |weekday| (true, weekday));
        let fields = [(SECOND, second), (MINUTE, minute), (HOUR, hour), (DAY, day), (MONTH, month), (WEEKDAY, weekday)];
        let plain = fields.iter().map(|(field, text)| field.plain(text)).collect::<Result<Vec<_>, _>>()?;
        let times = CronParser::builder().dom_and_dow(both_days).build().parse(&plain.join(" "));
        Ok(Self {
            times: times.map_err(|error| format!("is not a valid cron expression: {error}"))?,
            is_fixed: ![second, minute, hour].iter().any(|field| field.starts_with('*')),
        })
    }
}

fn split(expression: &str) -> Result<[&str; 6], String> {
    let expression = match NICKNAMES.iter().find(|(nickname, _)| *nickname == expression) {
        Some((_, meaning)) => meaning,
        None if expression.is_empty() => return Err("must not be empty".into()),
        None if expression == "@reboot" => return Err("must not be @reboot, which is an event and not a time".into()),
        None if expression.starts_with('@') => {
            let known = NICKNAMES.map(|(nickname, _)| nickname).join(", ");
            return Err(format!("has the unknown nickname {expression:?}; use one of {known}"));
        }
        None => expression,
    };
    match *expression.split(' ').collect::<Vec<_>>() {
        [minute, hour, day, month, weekday] => Ok(["0", minute, hour, day, month, weekday]),
        [second, minute, hour, day, month, weekday] => Ok([second, minute, hour, day, month, weekday]),
        ref fields => {
            let hint = if fields.len() == 7 { "; there is no year field" } else { "" };
            Err(format!("must have 5 fields, or 6 with seconds first, {} given{hint}", fields.len()))
        }
    }
}

impl Field {
    /// The field in numbers, with every range explicit.
    fn plain(&self, text: &str) -> Result<String, String> {
        if text == "*" || (text == "?" && [DAY, WEEKDAY].contains(self)) {
            return Ok("*".into());
        }
        let items = text.split(',').map(|item| self.item(item)).collect::<Result<Vec<_>, _>>();
        items.map(|items| items.join(",")).map_err(|cause| format!("has an invalid {} {text:?}: {cause}", self.title))
    }

    fn item(&self, item: &str) -> Result<String, String> {
        if item.contains('?') {
            return Err("\"?\" may only stand alone, in one of the day fields".into());
        }
        if let Some(special) = self.special_day(item)? {
            return Ok(special);
        }
        let (range, step) = match item.split_once('/') {
            Some((range, step)) => (range, Some(self.step(step)?)),
            None => (item, None),
        };
        let (first, last) = match range.split_once('-') {
            Some((first, last)) => self.range(first, last)?,
            None if range == "*" => (self.min, self.max),
            None if step.is_some() => (self.value(range)?, self.max),
            None => return Ok(self.value(range)?.to_string()),
        };
        Ok(format!("{first}-{last}/{}", step.unwrap_or(1)))
    }

    /// `L`, `LW` and `15W` among days; `5L`, `5#L` and `5#2` among weekdays.
    fn special_day(&self, item: &str) -> Result<Option<String>, String> {
        if *self == DAY {
            return match item.strip_suffix('W') {
                _ if item == "L" || item == "LW" => Ok(Some(item.into())),
                Some(day) => Ok(Some(format!("{}W", self.value(day)?))),
                None => Ok(None),
            };
        }
        match item.split_once('#').or_else(|| Some((item.strip_suffix('L')?, "L"))).filter(|_| *self == WEEKDAY) {
            Some(("", "L")) => Err("\"L\" must follow a day, as in 5L for the last Friday".into()),
            Some((day, nth @ ("1" | "2" | "3" | "4" | "5" | "L"))) => Ok(Some(format!("{}#{nth}", self.value(day)?))),
            Some(_) => Err("\"#\" must be followed by 1 to 5".into()),
            None => Ok(None),
        }
    }

    fn range(&self, from: &str, to: &str) -> Result<(u32, u32), String> {
        let (first, last) = (self.value(from)?, self.value(to)?);
        if *self == WEEKDAY
            && last == 0
            && (first > 0 || (number(to) == Some(LATE_SUNDAY) && number(from) != number(to)))
        {
            return Ok((first, LATE_SUNDAY));
        }
        if first > last {
            let (end, start) = (self.spell(self.max, from), self.spell(self.min, to));
            let span = |from: &str, to: &str| if from == to { from.into() } else { format!("{from}-{to}") };
            return Err(format!("a range cannot wrap around; write {},{}", span(from, &end), span(&start, to)));
        }
        Ok((first, last))
    }

    fn step(&self, text: &str) -> Result<u32, String> {
        let size = self.max - self.min + 1;
        number(text).filter(|step| (1..=size).contains(step)).ok_or_else(|| format!("a step must be from 1 to {size}"))
    }

    /// Sunday comes out as 0.
    fn value(&self, text: &str) -> Result<u32, String> {
        let highest = if *self == WEEKDAY { LATE_SUNDAY } else { self.max };
        let named = (self.min..).zip(self.names).find_map(|(value, name)| (*name == text).then_some(value));
        match named.or_else(|| number(text)) {
            Some(value) if (self.min..=highest).contains(&value) => Ok(value % (self.max + 1)),
            _ if text.is_empty() => Err("a value is missing".into()),
            _ => {
                let names = self.names.first().zip(self.names.last());
                let names = names.map(|(first, last)| format!(" or from {first} to {last}")).unwrap_or_default();
                Err(format!("{text:?} is not from {} to {highest}{names}", self.min))
            }
        }
    }

    /// A value as a name or as a number, whichever `like` is.
    fn spell(&self, value: u32, like: &str) -> String {
        let name = self.names.get((value - self.min) as usize).filter(|_| number(like).is_none());
        name.map_or_else(|| value.to_string(), ToString::to_string)
    }
}

/// Digits only: Rust would also read a sign.
fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}
