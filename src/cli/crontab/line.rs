//! One line of a crontab, as cron reads it.

use crate::cli::host::Checked;
use bstr::{BString, ByteSlice};

#[derive(Debug, PartialEq)]
pub enum Line {
    Blank,
    Variable(BString, BString),
    /// `rest` is the command, after the user if the file names one.
    Job {
        expression: String,
        rest: BString,
    },
}

impl Line {
    pub fn parse(text: &[u8]) -> Checked<Self> {
        let text = text.trim_ascii();
        match text.first() {
            None | Some(b'#') => Ok(Self::Blank),
            Some(b'0'..=b'9' | b'*' | b'@' | b'~') => job(text),
            // To cronie, this only means that the job is not logged.
            Some(b'-') => job(&text[1..]),
            _ => variable(text).ok_or_else(|| "it is not a job, a NAME=value or a # comment".into()),
        }
    }
}

/// The first word, and what follows the blanks after it.
pub fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    let (word, rest) = text.split_at(text.find_byteset(" \t").unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

/// Nothing is expanded, and a `#` is part of the value.
fn variable(text: &[u8]) -> Option<Line> {
    fn unquote(text: &[u8]) -> &[u8] {
        match text.trim_ascii() {
            [open @ (b'"' | b'\''), inside @ .., close] if open == close => inside,
            plain => plain,
        }
    }
    let (name, value) = text.split_once_str("=")?;
    let name = Some(unquote(name)).filter(|name| !name.is_empty() && name.iter().all(u8::is_ascii_graphic))?;
    Some(Line::Variable(name.into(), unquote(value).into()))
}

fn job(text: &[u8]) -> Checked<Line> {
    let (mut fields, mut rest) = (Vec::new(), text);
    for _ in 0..if text.starts_with(b"@") { 1 } else { 5 } {
        let field;
        (field, rest) = split_word(rest);
        if !field.is_ascii() {
            return Err(format!(
                "the field {:?} has a character that is not ASCII, such as a no-break space",
                field.as_bstr()
            ));
        }
        fields.push(field.to_str_lossy().into_owned());
    }
    if rest.is_empty() {
        return Err("a job needs five time fields, or a name such as @daily, and then a command".into());
    }
    let next = split_word(rest).0;
    if next.iter().all(|byte| b"0123456789*?,-/".contains(byte)) {
        return Err(format!("it has a sixth time field, {:?}, where cron expects the command", next.as_bstr()));
    }
    // Cron takes any day field that starts with `*` as unrestricted, and then needs both to match.
    if let [_, _, day, _, weekday] = fields.as_mut_slice()
        && [&day, &weekday].iter().any(|field| field.starts_with('*'))
        && [&day, &weekday].iter().all(|field| field.as_str() != "*")
    {
        weekday.insert(0, '+');
    }
    Ok(Line::Job { expression: fields.join(" "), rest: rest.into() })
}

/// The command and its standard input, which starts after the first `%`. Further ones end lines, and `\%` is a `%`.
pub fn split_input(text: &[u8]) -> (BString, BString) {
    let mut parts = vec![BString::default()];
    let mut rest = text;
    loop {
        let kept;
        (kept, rest) = match rest {
            [] => break,
            [b'%', after @ ..] => {
                parts.push(BString::default());
                (&[][..], after)
            }
            [b'\\', b'%', after @ ..] => (&b"%"[..], after),
            [b'\\', _, ..] => rest.split_at(2),
            _ => rest.split_at(1),
        };
        parts.last_mut().expect("there is always a part").extend(kept);
    }
    let mut input = BString::from(bstr::join("\n", &parts[1..]));
    if input.last().is_some_and(|last| *last != b'\n') {
        input.push(b'\n');
    }
    (parts.swap_remove(0), input)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expression(line: &str) -> String {
        let Ok(Line::Job { expression, .. }) = Line::parse(line.as_bytes()) else { panic!("{line} is no job") };
        expression
    }

    #[test]
    fn both_day_fields_must_match_when_one_starts_with_a_star() {
        assert_eq!(expression("0 0 */2 * mon x"), "0 0 */2 * +mon");
        assert_eq!(expression("0\t0  1-7 * */7 x"), "0 0 1-7 * +*/7");
        assert_eq!(expression("0 0 1,15 * 5 x"), "0 0 1,15 * 5");
        assert_eq!(expression("-0 0 * * 5 x"), "0 0 * * 5");
    }

    #[test]
    fn a_percent_sign_starts_the_input() {
        for (text, command, input) in [
            (r"date +\%F", "date +%F", ""),
            (r"mail joe%Joe,%%50\% off%", "mail joe", "Joe,\n\n50% off\n"),
            (r"a\\%b\n\", r"a\\", "b\\n\\\n"),
            ("cat%", "cat", ""),
        ] {
            assert_eq!(split_input(text.as_bytes()), (command.into(), input.into()), "{text}");
        }
    }

    #[test]
    fn a_variable_is_taken_as_written() {
        for (line, value) in [("A=b", "b"), (" A = ' b ' ", " b "), ("A=\"\"", ""), ("A=$HOME # c=d", "$HOME # c=d")] {
            assert_eq!(Line::parse(line.as_bytes()), Ok(Line::Variable("A".into(), value.into())), "{line}");
        }
        assert!(Line::parse(b"export A=b").is_err());
    }
}
