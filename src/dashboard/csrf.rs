//! Proves that a change comes from this page. The browser keeps a random cookie, and each form carries the scheduler's
//! signature of it, so no session is needed and a cookie planted by a sibling domain is of no use.

use super::Result;
use super::http::{Fields, Request, Response};
use crate::protocol::{Answer, Question};
use crate::timer::digest;
use crate::view::{Ask, unexpected};
use bstr::ByteSlice;

pub const FIELD: &str = "csrf_token";

pub struct Visitor {
    nonce: u128,
    /// For one who has none yet.
    new_cookie: Option<String>,
}

impl Visitor {
    pub fn of(request: &Request) -> Result<Self> {
        let (name, secure) = if request.is_https { ("__Host-scheduler=", "; Secure") } else { ("scheduler=", "") };
        let mut values =
            request.cookies.split_str(";").filter_map(|cookie| cookie.trim_ascii().strip_prefix(name.as_bytes()));
        if let Some(nonce) = values.find_map(|value| u128::from_str_radix(value.to_str().ok()?, 16).ok()) {
            return Ok(Self { nonce, new_cookie: None });
        }
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|error| format!("Cannot get random bytes from the system: {error}"))?;
        let nonce = u128::from_be_bytes(random);
        Ok(Self { nonce, new_cookie: Some(format!("{name}{nonce:032x}; Path=/; HttpOnly; SameSite=Lax{secure}")) })
    }

    pub fn token(&self, scheduler: &mut dyn Ask) -> Result<String> {
        let Answer::FormToken(token) = scheduler.ask(Question::FormToken(self.nonce))? else { return unexpected() };
        Ok(token)
    }

    pub fn has_sent(&self, request: &Request, form: &Fields, scheduler: &mut dyn Ask) -> Result<bool> {
        let is_same_origin = matches!(request.fetch_site.as_slice(), b"" | b"same-origin");
        match form.get(FIELD) {
            // Comparing hashes takes a time that says nothing about the token.
            Some(token) if is_same_origin => Ok(digest(token) == digest(&self.token(scheduler)?)),
            _ => Ok(false),
        }
    }

    pub fn remember(self, response: Response) -> Response {
        self.new_cookie.into_iter().fold(response, |response, cookie| response.with("Set-Cookie", cookie))
    }
}
