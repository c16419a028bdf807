//! Tokens for the control page's forms.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use hmac::Mac;

pub fn form_token(key: &[u8], nonce: u128) -> String {
    URL_SAFE_NO_PAD.encode(super::mac(key, 0, &[b"form", &nonce.to_be_bytes()]).finalize().into_bytes())
}
