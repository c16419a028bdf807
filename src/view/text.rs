//! Users' text, made safe to show.

use crate::action::redact;
use bstr::ByteSlice;
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

pub const MASK: &str = "...";

/// Control characters, those that reorder text, and bytes that are not UTF-8 become escapes such as `\n` and `\x1b`.
pub fn escape(text: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in <[u8]>::utf8_chunks(text.as_ref()) {
        for character in chunk.valid().chars() {
            match character {
                '\0'..' ' | '\x7f' => shown.extend((character as u8).escape_ascii().map(char::from)),
                '\u{80}'..='\u{9f}'
                | '\u{61c}'
                | '\u{200e}'
                | '\u{200f}'
                | '\u{2028}'..='\u{202e}'
                | '\u{2066}'..='\u{2069}' => {
                    shown.extend(character.escape_unicode());
                }
                _ => shown.push(character),
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}

/// A name within a sentence.
pub fn quote(name: impl AsRef<[u8]>) -> String {
    format!("\"{}\"", escape(name))
}

/// The start of a payload, an output or an error, up to `limit` bytes, with what looks like a credential masked. Lines and
/// tabs are kept if `multiline`, and escaped like other control characters if not.
pub fn excerpt(text: impl AsRef<[u8]>, limit: usize, multiline: bool) -> String {
    let whole = text.as_ref().trim_ascii_end();
    let mut kept =
        &whole[..whole.char_indices().map(|(start, ..)| start).find(|start| *start >= limit).unwrap_or(whole.len())];
    let is_cut = kept.len() < whole.len();
    // An address that is cut before its `@` no longer shows that it starts with a password.
    if is_cut && let Some(slashes) = kept.rfind("://").filter(|at| kept[at + 3..].find_byteset("/ \n").is_none()) {
        kept = &kept[..slashes + 3];
    }
    let shown = match multiline {
        true => {
            let line = |line: &[u8]| line.split_str("\t").map(escape).collect::<Vec<_>>().join("\t");
            kept.lines().map(line).collect::<Vec<_>>().join("\n")
        }
        false => escape(kept),
    };
    mask(&shown) + if is_cut { "…" } else { "" }
}

/// Free text has no rule for what is secret. This knows addresses, and values under the usual names.
fn mask(text: &str) -> String {
    static SECRETS: LazyLock<Regex> = LazyLock::new(|| {
        let address = r#":(?:\\?/){2}(?:[^\s"/]*@)?[^\s"'<>]+"#;
        let name =
            r"(?:(?:passw|secret|token|credential|cookie)[\w-]*|pass(?:phrase)?|pwd|key|auth(?:orization)?|signature)";
        let labels = [
            &format!(r#"{name}\\?["']? *(?:=>|[=:]) *"#),
            &format!(r"--[\w-]*{name} +"),
            r"\bbearer +",
            r#"(?:\B-u|--user)[ =]*["']?[^\s:]+:"#,
            r"\b(?:mysql|mariadb)[\w-]* (?:[^|;\n]* )?-p",
        ];
        // Each may have been cut short.
        let values = [
            r#""(?:\\.?|[^"\\])*"?"#,
            r#"'(?:\\.?|[^'\\])*'?"#,
            r#"\\"[^"]*"?"#,
            r"\[[^\]]*\]?",
            r"\{[^}]*\}?",
            r#"[^\s"',;&)}\]]+"#,
        ];
        let (label, value) = (labels.join("|"), values.join("|"));
        Regex::new(&format!("(?i)({address})|({label})(?:(?:bearer|basic) +)?(?:{value})")).expect("it is valid")
    });
    let replace = |found: &Captures| match found.get(2) {
        Some(label) => format!("{}{MASK}", label.as_str()),
        // PHP's JSON escapes slashes.
        None => redact(&found[1].replace("\\/", "/")),
    };
    SECRETS.replace_all(text, replace).into_owned()
}

/// With thousands separated.
pub fn count(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// `1 run`, `2 runs`.
pub fn plural(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_escaped_can_steer_a_terminal() {
        assert_eq!(escape(b"a\x1b[2J\r\n\t\0\x7f\xff"), r"a\x1b[2J\r\n\t\x00\x7f\xff");
        assert_eq!(escape("größe \"1\" \u{9b}\u{202e}"), r#"größe "1" \u{9b}\u{202e}"#);
        assert_eq!(excerpt("a\tb\r\nc\x07\n", 99, true), "a\tb\nc\\x07");
    }

    #[test]
    fn credentials_are_masked_in_their_usual_forms() {
        for (text, shown) in [
            ("GET https://ann:s3'cret@shop.example/a?t=s3 failed", "GET https://shop.example/a?t=... failed"),
            (r#"{"url":"https:\/\/ann:s3@shop.example\/"}"#, r#"{"url":"https://shop.example/"}"#),
            (r#"{"api_key": "s3 \" cret", "id": 7}"#, r#"{"api_key": ..., "id": 7}"#),
            ("['password' => 's3 cret', 'id' => 7]", "['password' => ..., 'id' => 7]"),
            ("PGPASSWORD=s3 backup --access-token s3 --all", "PGPASSWORD=... backup --access-token ... --all"),
            ("curl -u ann:s3 -H 'Authorization: Bearer s3'", "curl -u ann:... -H 'Authorization: ...'"),
            ("mysqldump -h db -ps3 shop", "mysqldump -h db -p... shop"),
            (r#"{"credentials":{"a":"s3"},"tokens":["s3"]}"#, r#"{"credentials":...,"tokens":...}"#),
            (r#""{\"password_hash\":\"s3\"}""#, r#""{\"password_hash\":...}""#),
            ("mkdir -p keys; the token has expired", "mkdir -p keys; the token has expired"),
        ] {
            assert_eq!(excerpt(text, 999, false), shown);
        }
    }

    #[test]
    fn no_cut_uncovers_a_secret_or_splits_a_character() {
        let text = r#"é https://ann:XX@shop.example/?t=XX {"token":"XX"}"#;
        for limit in 0..text.len() {
            let shown = excerpt(text, limit, false);
            assert!(shown.ends_with('…') && !shown.contains(['X', '\\']), "{shown}");
        }
    }

    #[test]
    fn counts_have_separators() {
        assert_eq!([plural(1, "run"), plural(1_002_030, "run")], ["1 run", "1,002,030 runs"]);
    }
}
