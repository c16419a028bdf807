//! HTTP clients, made when they are first needed.

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::{Client, redirect, retry};
use rustls::{ClientConfig, RootCertStore};
use std::cell::{Cell, OnceCell};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use tower::BoxError;
use tower::util::MapResultLayer;
use url::{Host, Url};

/// Covers name resolution and the TLS handshake too.
pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Shorter than servers keep an idle connection, so that we close it first.
const IDLE_TIMEOUT: Duration = Duration::from_secs(1);
const PROXY_VARIABLES: [&str; 6] = ["http_proxy", "HTTP_PROXY", "https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"];

/// Says which addresses a webhook may reach.
pub type Policy = fn(IpAddr) -> bool;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Route {
    Direct,
    /// As the proxy variables say.
    Proxied,
    /// Direct, and only to addresses that the policy allows.
    Guarded,
}

/// What a request and its connector tell each other; the client gives them no other way.
#[derive(Default)]
pub struct Dial {
    /// From the request: do not use a connection that is still being made.
    pub called_off: Cell<bool>,
    /// From the connector: the request got a new connection, not one from the pool.
    pub connected: Cell<bool>,
}

tokio::task_local! {
    pub static DIAL: Dial;
}

#[derive(Debug, thiserror::Error)]
#[error("{0} is not a public address")]
pub struct NotPublic(pub IpAddr);

pub struct Clients {
    pub policy: Policy,
    has_proxy: bool,
    tls: tokio::sync::OnceCell<ClientConfig>,
    /// By route, by whether they have root certificates, and by whether they keep connections.
    clients: [[[OnceCell<Client>; 2]; 2]; 3],
}

impl Clients {
    pub fn new(policy: Policy) -> Self {
        let has_proxy = PROXY_VARIABLES.iter().filter_map(std::env::var_os).any(|value| !value.is_empty());
        Self { policy, has_proxy, tls: Default::default(), clients: Default::default() }
    }

    /// The route to a trusted address. A proxy's loopback is not ours.
    pub fn route(&self, url: &Url) -> Route {
        let is_local = |address: IpAddr| address.to_canonical().is_loopback() || address.is_unspecified();
        let local = match url.host() {
            Some(Host::Ipv4(address)) => is_local(address.into()),
            Some(Host::Ipv6(address)) => is_local(address.into()),
            Some(Host::Domain(name)) => name.trim_end_matches('.').rsplit('.').next() == Some("localhost"),
            None => false,
        };
        if self.has_proxy && !local { Route::Proxied } else { Route::Direct }
    }

    pub async fn get(&self, route: Route, url: &Url, pooled: bool) -> Result<&Client, BoxError> {
        // The proxy itself may speak TLS.
        let secure = url.scheme() == "https" || route == Route::Proxied;
        let slot = &self.clients[route as usize][usize::from(secure)][usize::from(pooled)];
        if let Some(client) = slot.get() {
            return Ok(client);
        }
        let tls = if secure {
            // Reading the roots takes milliseconds, which other runs should not wait for.
            let load = async || Ok::<_, BoxError>(tokio::task::spawn_blocking(|| tls_config(roots())).await??);
            self.tls.get_or_try_init(load).await?.clone()
        } else {
            tls_config(RootCertStore::empty())?
        };
        let client = self.build(route, tls, pooled)?;
        Ok(slot.get_or_init(|| client))
    }

    fn build(&self, route: Route, tls: ClientConfig, pooled: bool) -> reqwest::Result<Client> {
        let builder = Client::builder()
            .tls_backend_preconfigured(tls)
            .user_agent(concat!("php-scheduler/", env!("CARGO_PKG_VERSION")))
            .http1_title_case_headers()
            .redirect(redirect::Policy::none())
            .retry(retry::never())
            .connect_timeout(CONNECT_TIMEOUT)
            .pool_idle_timeout(IDLE_TIMEOUT)
            .pool_max_idle_per_host(if pooled { usize::MAX } else { 0 })
            .connector_layer(MapResultLayer::new(note_connection));
        match route {
            Route::Direct => builder.no_proxy(),
            Route::Proxied => builder,
            Route::Guarded => builder.no_proxy().dns_resolver(Guard(self.policy)),
        }
        .build()
    }
}

/// A connection that its request no longer waits for is finished in another task, which has no `DIAL`.
fn note_connection<C>(connection: Result<C, BoxError>) -> Result<C, BoxError> {
    let called_off = DIAL.try_with(|dial| {
        dial.connected.set(connection.is_ok());
        dial.called_off.get()
    });
    if called_off.unwrap_or(false) { Err("the run was called off".into()) } else { connection }
}

/// The system's roots (`SSL_CERT_FILE` and `SSL_CERT_DIR` count), or Mozilla's where it has none.
fn roots() -> RootCertStore {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    if roots.is_empty() {
        roots.add_parsable_certificates(webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter().cloned());
    }
    roots
}

#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but is far smaller and quicker to build")]
fn tls_config(roots: RootCertStore) -> Result<ClientConfig, rustls::Error> {
    let builder = ClientConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()));
    Ok(builder.with_safe_default_protocol_versions()?.with_root_certificates(roots).with_no_client_auth())
}

/// Judges the very addresses that are then connected to, so a name cannot change in between.
struct Guard(Policy);

impl Resolve for Guard {
    fn resolve(&self, name: Name) -> Resolving {
        let allowed = self.0;
        Box::pin(async move {
            let addresses: Vec<_> = tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            match addresses.iter().find(|address| !allowed(address.ip())) {
                Some(address) => Err(NotPublic(address.ip()).into()),
                None => Ok(Box::new(addresses.into_iter()) as Addrs),
            }
        })
    }
}
