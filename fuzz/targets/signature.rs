//! What is signed verifies, and nothing else does. The input is lines: a header to change, its value, a URL and a body.

#![no_main]

use bstr::ByteSlice;
use scheduler_fuzz::sign::{self, decode_secret};
use scheduler_fuzz::timer::{Run, RunId};
use std::collections::HashMap;
use url::{Position, Url};

const KEY: [u8; 32] = [1; 32];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [name, value, url, body] = bytes.splitn_str(4, "\n").collect::<Vec<_>>()[..] else { return };
    let _ = decode_secret(value);
    let Ok((_, mut url)) = scheduler_fuzz::timer::check::url(url) else { return };
    url.set_fragment(None);
    let url = Url::parse(url.as_str()).unwrap();
    let run = Run {
        key: 1,
        id: RunId([2; 16]),
        timer_id: value.into(),
        group: body.into(),
        attempt: 3,
        due_at: 4,
        started_at: 5,
        finished_at: None,
        outcome: None,
        status: None,
        result: None,
        error: None,
    };
    let signed = sign::request_headers(&KEY, &run, "POST", &url, body);
    let mut headers: HashMap<&[u8], &[u8]> =
        signed.iter().map(|(name, value)| (name.as_bytes(), value.as_bytes())).collect();
    let verify = |headers: &HashMap<&[u8], &[u8]>, uri: &[u8]| {
        sign::verify(&KEY, 5, b"POST", uri, |name| headers.get(name.as_bytes()).copied(), body)
    };
    let uri = url[Position::BeforePath..].as_bytes();
    assert_eq!(verify(&headers, uri), Ok(run));
    let _ = verify(&headers, value);
    if headers.insert(name, value).is_some_and(|genuine| genuine != value.trim_ascii()) {
        assert!(verify(&headers, uri).is_err());
    }
});
