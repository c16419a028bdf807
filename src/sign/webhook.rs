//! Signatures as Standard Webhooks specifies them.

use super::mac;
use crate::timer::{Run, SECOND, check, limits};
use base64::engine::general_purpose::{STANDARD, STANDARD_PAD_INDIFFERENT};
use base64::prelude::Engine;
use bstr::BString;
use hmac::Mac;

/// The key in a secret. The error completes "Argument #3 ($secret) ", and never shows the secret.
pub fn decode_secret(secret: &[u8]) -> Result<BString, &'static str> {
    if secret.len() > limits::ACTION_BYTES {
        return Err(check::TOO_LARGE);
    }
    let secret = secret.trim_ascii();
    match STANDARD_PAD_INDIFFERENT.decode(secret.strip_prefix(b"whsec_").unwrap_or(secret)) {
        Ok(key) if key.is_empty() => Err("must not be empty"),
        Ok(key) => Ok(key.into()),
        Err(_) => {
            Err("must be base64 after an optional \"whsec_\", as from 'whsec_' . base64_encode(random_bytes(32))")
        }
    }
}

/// The id is the run's, so a receiver can tell a retry from a new message.
pub fn webhook_headers(key: &[u8], run: &Run, body: &[u8]) -> [(&'static str, String); 3] {
    let (id, timestamp) = (run.id.to_string(), (run.started_at / SECOND).to_string());
    let signature = signature(key, &id, &timestamp, body);
    [("webhook-id", id), ("webhook-timestamp", timestamp), ("webhook-signature", signature)]
}

fn signature(key: &[u8], id: &str, timestamp: &str, body: &[u8]) -> String {
    let digest = mac(key, b'.', &[id.as_bytes(), timestamp.as_bytes(), body]).finalize();
    format!("v1,{}", STANDARD.encode(digest.into_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_signs_the_id_the_timestamp_and_the_body() {
        // From: printf 'msg_1.1800000000.{"a":1}' | openssl dgst -sha256 -hmac secret -binary | base64
        let key = decode_secret(b"whsec_c2VjcmV0").unwrap();
        assert_eq!(
            signature(&key, "msg_1", "1800000000", br#"{"a":1}"#),
            "v1,R5imA2q8ImmmAVGhbDmcEQLZmWSVkWB7EzN18jhy4vU="
        );
    }

    #[test]
    fn a_secret_is_base64_however_it_was_saved() {
        for secret in ["whsec_a2V5cw==", "whsec_a2V5cw", "a2V5cw==", " whsec_a2V5cw==\r\n"] {
            assert_eq!(decode_secret(secret.as_bytes()).unwrap(), "keys");
        }
        for secret in ["", "whsec_", "my secret", "whsec_a"] {
            assert!(decode_secret(secret.as_bytes()).is_err(), "{secret}");
        }
    }
}
