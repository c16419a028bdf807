//! The signature on an application's own requests.

use super::{mac, ticket};
use crate::timer::{MINUTE, Run, SECOND, Span, Time};
use base64::prelude::{BASE64_STANDARD, Engine};
use bstr::ByteSlice;
use hmac::Mac;
use url::{Position, Url};

const RUN: &str = "scheduler-run";
const URL: &str = "scheduler-url";
const SIGNATURE: &str = "scheduler-signature";
const VERSION: &str = "v1,";
/// How far a request's time may be from the receiver's, either way.
const TOLERANCE: Span = 5 * MINUTE;

/// Why a request is not accepted. None repeats what the sender wrote.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The request was not sent by the scheduler: it has no Scheduler-Signature header")]
    Unsigned,
    #[error("The request has a signature but no valid {0} header; a proxy may have removed it")]
    Header(&'static str),
    #[error("The request has a multipart/form-data body, which PHP does not keep and so cannot be verified")]
    Multipart,
    #[error(
        "The request's signature does not match: its method, body or Scheduler headers were changed, \
         or it was signed by the scheduler of another user or scheduler.app"
    )]
    Mismatch,
    #[error("The request's path or query is not the one that was signed; a proxy may have rewritten it")]
    Target,
    #[error("The request has expired: it was signed {0} seconds ago, and is valid for 5 minutes")]
    Expired(i64),
    #[error("The request is dated {0} seconds in the future; check the clocks of both hosts")]
    Early(i64),
}

/// The headers that sign a request for `url`, which must hold neither credentials nor a fragment.
pub fn request_headers(key: &[u8; 32], run: &Run, method: &str, url: &Url, body: &[u8]) -> [(&'static str, String); 3] {
    let run = ticket::write(run);
    let digest = mac(key, b'\n', &[run.as_bytes(), method.as_bytes(), url.as_str().as_bytes(), body]).finalize();
    let signature = [VERSION, &BASE64_STANDARD.encode(digest.into_bytes())].concat();
    [(RUN, run), (URL, url.as_str().into()), (SIGNATURE, signature)]
}

/// False means `Refusal::Unsigned`, which takes no key to find out.
pub fn is_signed<V: AsRef<[u8]>>(header: impl Fn(&str) -> Option<V>) -> bool {
    header(SIGNATURE).is_some_and(|value| !value.as_ref().trim_ascii().is_empty())
}

/// The run that a request serves. `header` is asked for lower-case names, `content-type` among them.
pub fn verify<V: AsRef<[u8]>>(
    key: &[u8; 32],
    now: Time,
    method: &[u8],
    request_uri: &[u8],
    header: impl Fn(&str) -> Option<V>,
    body: &[u8],
) -> Result<Run, Refusal> {
    if !is_signed(&header) {
        return Err(Refusal::Unsigned);
    }
    // A line break would let bytes move from one signed part to the next.
    let line =
        |name| header(name).map(|value| value.as_ref().trim_ascii().to_vec()).filter(|line| !line.contains(&b'\n'));
    let ticket = line(RUN).ok_or(Refusal::Header("Scheduler-Run"))?;
    let url = line(URL).ok_or(Refusal::Header("Scheduler-Url"))?;
    let signature = line(SIGNATURE)
        .and_then(|value| BASE64_STANDARD.decode(value.strip_prefix(VERSION.as_bytes())?).ok())
        .ok_or(Refusal::Mismatch)?;
    // PHP shows such a body as empty, so a signed empty request could be sent again with any fields.
    if header("content-type").is_some_and(|kind| is_multipart(kind.as_ref())) {
        return Err(Refusal::Multipart);
    }
    let method = method.to_ascii_uppercase();
    if method.contains(&b'\n') || mac(key, b'\n', &[&ticket, &method, &url, body]).verify_slice(&signature).is_err() {
        return Err(Refusal::Mismatch);
    }
    if target(&url) != target(request_uri) {
        return Err(Refusal::Target);
    }
    let run = ticket::read(&ticket).ok_or(Refusal::Header("Scheduler-Run"))?;
    match now.saturating_sub(run.started_at) {
        age if age > TOLERANCE => Err(Refusal::Expired(age / SECOND)),
        age if age < -TOLERANCE => Err(Refusal::Early(age / -SECOND)),
        _ => Ok(run),
    }
}

fn is_multipart(content_type: &[u8]) -> bool {
    content_type.trim_ascii().to_ascii_lowercase().starts_with(b"multipart/form-data")
}

/// The path and query of a request target or a whole URL. Servers differ on whether an empty query keeps its `?`.
fn target(uri: &[u8]) -> Vec<u8> {
    let whole = (!uri.starts_with(b"/")).then(|| Url::parse(uri.to_str().ok()?).ok()).flatten();
    let target = whole.as_ref().map_or(uri, |url| url[Position::BeforePath..].as_bytes());
    match target.split_once_str("?") {
        Some((path, b"")) => path.to_vec(),
        _ => target.to_vec(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sign::sample_run;
    use proptest::prelude::*;
    use std::collections::HashMap;

    const KEY: [u8; 32] = [1; 32];

    #[derive(Clone)]
    struct Request {
        key: [u8; 32],
        now: Time,
        method: &'static str,
        uri: &'static str,
        headers: HashMap<&'static str, String>,
        body: &'static [u8],
    }

    fn verify_changed(change: impl FnOnce(&mut Request)) -> Result<Run, Refusal> {
        let url = Url::parse("https://shop.example/a b.php?q=a+b%2F&n=é").unwrap();
        let headers = request_headers(&KEY, &sample_run(), "POST", &url, b"\0body").into();
        let (now, uri) = (sample_run().started_at, "/a%20b.php?q=a+b%2F&n=%C3%A9");
        let mut request = Request { key: KEY, now, method: "POST", uri, headers, body: b"\0body" };
        change(&mut request);
        let Request { key, now, method, uri, headers, body } = request;
        verify(&key, now, method.as_bytes(), uri.as_bytes(), |name| headers.get(name), body)
    }

    fn with_header(name: &'static str, edit: impl FnOnce(&str) -> String) -> Result<Run, Refusal> {
        verify_changed(|request| {
            let value = request.headers.entry(name).or_default();
            *value = edit(value);
        })
    }

    #[test]
    fn a_genuine_request_gives_its_run() {
        assert_eq!(verify_changed(|_| ()), Ok(sample_run()));
        assert!(verify_changed(|request| request.method = "post").is_ok());
        assert!(verify_changed(|request| request.uri = "http://inner:81/a%20b.php?q=a+b%2F&n=%C3%A9").is_ok());
        assert_eq!(target(b"http://shop.example/a?"), target(b"/a"));
    }

    #[test]
    fn it_is_valid_for_five_minutes_either_way() {
        assert!(verify_changed(|request| request.now += TOLERANCE).is_ok());
        assert!(verify_changed(|request| request.now -= TOLERANCE).is_ok());
        assert_eq!(verify_changed(|request| request.now += TOLERANCE + 1), Err(Refusal::Expired(300)));
        assert_eq!(verify_changed(|request| request.now -= TOLERANCE + 1), Err(Refusal::Early(300)));
    }

    #[test]
    fn each_change_is_refused_with_its_cause() {
        assert_eq!(verify_changed(|request| request.key = [2; 32]), Err(Refusal::Mismatch));
        assert_eq!(verify_changed(|request| request.method = "PUT"), Err(Refusal::Mismatch));
        assert_eq!(verify_changed(|request| request.body = b""), Err(Refusal::Mismatch));
        assert_eq!(verify_changed(|request| request.uri = "/b.php?q=a+b%2F&n=%C3%A9"), Err(Refusal::Target));
        assert_eq!(verify_changed(|request| request.uri = "/a%20b.php?q=a+b/&n=%C3%A9"), Err(Refusal::Target));
        assert_eq!(verify_changed(|request| request.headers.clear()), Err(Refusal::Unsigned));
        assert_eq!(verify_changed(|request| drop(request.headers.remove(URL))), Err(Refusal::Header("Scheduler-Url")));
        assert_eq!(with_header(RUN, |run| run.replace("attempt=2", "attempt=3")), Err(Refusal::Mismatch));
        assert_eq!(with_header(URL, |url| url.replace("shop", "shoe")), Err(Refusal::Mismatch));
        assert_eq!(with_header(SIGNATURE, |signature| signature[..7].into()), Err(Refusal::Mismatch));
        assert_eq!(with_header("content-type", |_| "Multipart/Form-Data; boundary=x".into()), Err(Refusal::Multipart));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_other_header_is_accepted(name in prop::sample::select(&[RUN, URL, SIGNATURE]), value in ".*") {
            prop_assert!(with_header(name, |_| value).is_err());
        }
    }
}
