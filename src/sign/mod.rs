//! Signs and verifies requests, and tells a handler which run it serves.

mod address;
mod form;
mod request;
mod ticket;
mod webhook;

pub use address::{check_literal, is_public};
pub use form::form_token;
pub use request::{Refusal, is_signed, request_headers, verify};
pub use ticket::{Assignment, RUN_VARIABLE, run_from_env};
pub use webhook::{decode_secret, webhook_headers};

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

/// HMAC-SHA256 over `parts`, joined by `separator`.
fn mac(key: &[u8], separator: u8, parts: &[&[u8]]) -> Hmac<Sha256> {
    let mut mac = Hmac::new_from_slice(key).expect("HMAC takes a key of any length");
    for (index, part) in parts.iter().enumerate() {
        if index > 0 {
            mac.update(&[separator]);
        }
        mac.update(part);
    }
    mac
}

#[cfg(test)]
pub fn sample_run() -> crate::timer::Run {
    crate::timer::Run {
        key: 7,
        id: crate::timer::RunId([0xab; 16]),
        timer_id: b"turn:7 &=+%\r\n\xff\0".into(),
        group: "größe".into(),
        attempt: 2,
        due_at: 1_800_000_000_000_000,
        started_at: 1_800_000_000_000_250,
        finished_at: None,
        outcome: None,
        status: None,
        result: None,
        error: None,
    }
}
