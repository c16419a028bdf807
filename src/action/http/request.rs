//! Turns an action into a signed request.

use crate::sign;
use crate::timer::{Body, Http, Run, Webhook};
use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use reqwest::header::{AUTHORIZATION, CONTENT_LENGTH, CONTENT_TYPE, HeaderName, HeaderValue, TRANSFER_ENCODING};
use reqwest::{Method, Request};
use tower::BoxError;
use url::Url;

const JSON: &str = "application/json";

pub fn for_http(http: &Http, run: &Run, key: &[u8; 32]) -> Result<Request, BoxError> {
    let method = match (&http.method, &http.body) {
        (Some(method), _) => method.to_ascii_uppercase().parse()?,
        (None, Some(_)) => Method::POST,
        (None, None) => Method::GET,
    };
    let (body, content_type): (&[u8], _) = match &http.body {
        None => (&[], None),
        Some(Body::Raw(bytes)) => (bytes, None),
        Some(Body::Form { encoded, .. }) => (encoded.as_bytes(), Some("application/x-www-form-urlencoded")),
        Some(Body::Json(json)) => (json.as_bytes(), Some(JSON)),
    };
    let headers = http.headers.iter().map(|(name, value)| (name.as_str(), value.as_slice()));
    let request = unsigned(method, &http.url, headers, body, content_type)?;
    let signature = sign::request_headers(key, run, request.method().as_str(), request.url(), body);
    signed(request, signature)
}

pub fn for_webhook(webhook: &Webhook, run: &Run) -> Result<Request, BoxError> {
    let body = webhook.json.as_bytes();
    let request = unsigned(Method::POST, &webhook.url, [], body, Some(JSON))?;
    signed(request, sign::webhook_headers(&webhook.key, run, body))
}

fn unsigned<'a>(
    method: Method,
    url: &str,
    own_headers: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    body: &[u8],
    content_type: Option<&'static str>,
) -> Result<Request, BoxError> {
    let mut url = Url::parse(url)?;
    url.set_fragment(None);
    let credentials = take_credentials(&mut url);
    // Some servers answer 411 to these without a length.
    let states_length = !body.is_empty() || [Method::POST, Method::PUT, Method::PATCH].contains(&method);
    let mut request = Request::new(method, url);
    let headers = request.headers_mut();
    headers.try_reserve(8)?;
    for (name, value) in own_headers {
        let name: HeaderName = name.parse()?;
        // The body's framing is ours to state.
        if name != CONTENT_LENGTH && name != TRANSFER_ENCODING {
            headers.try_append(name, HeaderValue::from_bytes(value)?)?;
        }
    }
    if let Some(credentials) = credentials {
        headers.try_entry(AUTHORIZATION)?.or_try_insert(credentials.try_into()?)?;
    }
    if let Some(content_type) = content_type {
        headers.try_entry(CONTENT_TYPE)?.or_try_insert(HeaderValue::from_static(content_type))?;
    }
    if states_length {
        headers.try_insert(CONTENT_LENGTH, body.len().into())?;
        *request.body_mut() = Some(body.to_vec().into());
    }
    Ok(request)
}

fn signed(mut request: Request, signature: [(&'static str, String); 3]) -> Result<Request, BoxError> {
    for (name, value) in signature {
        request.headers_mut().try_insert(name, value.try_into()?)?;
    }
    Ok(request)
}

/// Moves `user:password@` out of the URL, into the value of an `Authorization` header.
fn take_credentials(url: &mut Url) -> Option<String> {
    if url.username().is_empty() && url.password().is_none() {
        return None;
    }
    let pair = format!("{}:{}", url.username(), url.password().unwrap_or_default());
    url.set_password(None).and(url.set_username("")).ok()?;
    Some(format!("Basic {}", BASE64_STANDARD.encode(percent_decode_str(&pair).collect::<Vec<u8>>())))
}
