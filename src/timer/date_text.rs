//! Text that PHP's date parser would read, without complaint, as something other than what was meant.

pub const USE_A_DELAY: &str = "; it is a duration, so use it as a delay";
const USE_ISO_ORDER: &str = "; write the date as year-month-day";

/// The same time, spelt so that the parser reads it right.
pub fn tidy(text: &str) -> String {
    // Word processors and date formatters put no-break spaces into times.
    let mut text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    // The parser knows `GMT+2`, and drops the offset of `UTC+2`.
    let lower = text.to_ascii_lowercase();
    if let Some(at) = lower.find("utc+").or(lower.find("utc-"))
        && text[at + 4..].chars().all(|letter| letter.is_ascii_digit() || letter == ':')
    {
        text.replace_range(at..at + 3, "GMT");
    }
    text
}

/// What is wrong with tidy text, to complete "Argument #1 ($time) ", and advice to follow that.
pub fn trap(text: &str) -> Option<(&'static str, &'static str)> {
    let words = || text.split(' ');
    if text.split(|letter: char| !letter.is_ascii_digit() && letter != '/').any(has_day_and_month_alike) {
        Some(("must not be ambiguous", USE_ISO_ORDER))
    } else if words().next().is_some_and(has_short_year) {
        Some(("must have a year of four digits", USE_ISO_ORDER))
    } else if words().any(has_long_year) {
        Some((super::check::TOO_LATE, ""))
    } else if has_fraction_of_unit(text) {
        Some(("must count in whole units", "; use a smaller unit, or a delay"))
    } else {
        None
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `03/04/2027` is March to PHP, and April to most of the world.
fn has_day_and_month_alike(date: &str) -> bool {
    let mut parts = date.split('/').map(|part| part.parse::<u8>().ok().filter(|month| (1..=12).contains(month)));
    matches!((parts.next(), parts.next()), (Some(Some(first)), Some(Some(second))) if first != second)
}

/// `1-3-27` is in 2001 to PHP, and `20.3.27` is a time of day.
fn has_short_year(word: &str) -> bool {
    ['-', '.']
        .into_iter()
        .any(|mark| word.split(mark).count() == 3 && word.split(mark).all(|part| is_digits(part) && part.len() <= 2))
}

/// `10000-01-01` is ten o'clock on a day in 2000.
fn has_long_year(word: &str) -> bool {
    let year = word.split('-').next().unwrap_or_default();
    word.matches('-').count() >= 2 && is_digits(year) && (5..8).contains(&year.len())
}

/// `+1.5 hours` is five hours.
fn has_fraction_of_unit(text: &str) -> bool {
    const UNITS: [&str; 9] = ["ms", "sec", "min", "hour", "day", "week", "fortnight", "month", "year"];
    text.match_indices(['.', ',']).any(|(at, _)| {
        let unit = text[at + 1..].trim_start_matches(|digit: char| digit.is_ascii_digit());
        let has_digits = unit.len() < text.len() - at - 1;
        let unit = unit.trim_start().to_ascii_lowercase();
        has_digits && UNITS.iter().any(|name| unit.starts_with(name))
    })
}
