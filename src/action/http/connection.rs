//! One HTTP/1.1 connection. It has no task: its run drives it, and dropping it closes it.

use super::request::Request;
use http_body_util::Full;
use hyper::Response;
use hyper::body::{Bytes, Incoming};
use hyper::client::conn::http1::{Builder, SendRequest};
use hyper::header::PROXY_AUTHORIZATION;
use hyper::rt::{Read, Write};
use hyper_util::client::proxy::matcher::Intercept;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Waker};
use tower::BoxError;
use url::Position;

pub struct Connection {
    sender: SendRequest<Full<Bytes>>,
    /// Does the reading and writing. `None` once the connection has ended.
    driver: Option<Pin<Box<dyn Future<Output = hyper::Result<()>>>>>,
    /// Set when the other end is a proxy that forwards each request.
    proxy: Option<Intercept>,
}

impl Connection {
    pub async fn over(stream: impl Read + Write + Unpin + 'static, proxy: Option<Intercept>) -> Result<Self, BoxError> {
        let (sender, driver) = Builder::new().title_case_headers(true).handshake(stream).await?;
        Ok(Self { sender, driver: Some(Box::pin(driver)), proxy })
    }

    pub async fn send(&mut self, request: Request) -> Result<Response<Incoming>, BoxError> {
        let Request { url, mut message } = request;
        *message.uri_mut() = if self.proxy.is_some() { url.as_str() } else { &url[Position::BeforePath..] }.parse()?;
        if let Some(credentials) = self.proxy.as_ref().and_then(Intercept::basic_auth) {
            message.headers_mut().try_insert(PROXY_AUTHORIZATION, credentials.clone())?;
        }
        let response = self.sender.send_request(message);
        Ok(self.drive(response).await?)
    }

    /// Waits for something that depends on the connection's traffic.
    pub async fn drive<T>(&mut self, wanted: impl Future<Output = T>) -> T {
        let mut wanted = pin!(wanted);
        poll_fn(|context| {
            self.advance(context);
            wanted.as_mut().poll(context)
        })
        .await
    }

    /// Whether it can take a request: the last exchange is complete, and the server is not known to have closed it.
    pub fn is_ready(&mut self) -> bool {
        self.advance(&mut Context::from_waker(Waker::noop()));
        self.driver.is_some() && self.sender.is_ready()
    }

    /// An error reaches the request or body that it concerns.
    fn advance(&mut self, context: &mut Context) {
        self.driver.take_if(|driver| driver.as_mut().poll(context).is_ready());
    }
}
