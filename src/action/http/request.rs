//! Turns an action into a signed request.

use crate::sign;
use crate::timer::{Body, Http, Run, Webhook};
use base64::prelude::{BASE64_STANDARD, Engine};
use http_body_util::Full;
use hyper::Method;
use hyper::body::Bytes;
use hyper::header::{
    ACCEPT, AUTHORIZATION, CONTENT_LENGTH, CONTENT_TYPE, HOST, HeaderName, HeaderValue, TRANSFER_ENCODING, USER_AGENT,
};
use percent_encoding::percent_decode_str;
use tower::BoxError;
use url::{Position, Url};

const JSON: &str = "application/json";
const AGENT: HeaderValue = HeaderValue::from_static(concat!("php-scheduler/", env!("CARGO_PKG_VERSION")));
const ANYTHING: HeaderValue = HeaderValue::from_static("*/*");

pub struct Request {
    /// Without credentials and fragment.
    pub url: Url,
    /// Its target is left for the connection to write, since a proxy needs the whole URL.
    pub message: hyper::Request<Full<Bytes>>,
}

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
    let signature = sign::request_headers(key, run, request.message.method().as_str(), &request.url, body);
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
    let mut message = hyper::Request::new(Full::from(body.to_vec()));
    *message.method_mut() = method;
    let headers = message.headers_mut();
    headers.try_reserve(12)?;
    for (name, value) in own_headers {
        let name: HeaderName = name.parse()?;
        // The body's framing is ours to state.
        if name != CONTENT_LENGTH && name != TRANSFER_ENCODING {
            headers.try_append(name, HeaderValue::from_bytes(value)?)?;
        }
    }
    let defaults = [
        (HOST, Some(url[Position::BeforeHost..Position::AfterPort].parse()?)),
        (USER_AGENT, Some(AGENT)),
        (ACCEPT, Some(ANYTHING)),
        (AUTHORIZATION, credentials.map(HeaderValue::try_from).transpose()?),
        (CONTENT_TYPE, content_type.map(HeaderValue::from_static)),
        (CONTENT_LENGTH, states_length.then(|| body.len().into())),
    ];
    for (name, value) in defaults.into_iter().filter_map(|(name, value)| Some((name, value?))) {
        headers.try_entry(name)?.or_try_insert(value)?;
    }
    Ok(Request { url, message })
}

fn signed(mut request: Request, signature: [(&'static str, String); 3]) -> Result<Request, BoxError> {
    for (name, value) in signature {
        request.message.headers_mut().try_insert(name, value.try_into()?)?;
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
