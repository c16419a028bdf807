//! Opens a connection: name resolution and its guard, proxies and TLS.

use super::connection::Connection;
use crate::sign;
use crate::sys::trust::{cryptography, roots};
use hyper::Uri;
use hyper_rustls::HttpsConnector;
use hyper_util::client::legacy::connect::{HttpConnector, dns::Name, proxy::Tunnel};
use hyper_util::client::proxy::matcher::Matcher;
use rustls::{ClientConfig, RootCertStore};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::OnceCell;
use tower::{BoxError, ServiceExt, service_fn};
use url::{Host, Position, Url};

/// Covers name resolution and the TLS handshake too.
const TIMEOUT: Duration = Duration::from_secs(10);
/// Notices a host that has gone without a word, and keeps a NAT from forgetting a long run.
const KEEPALIVE: Duration = Duration::from_secs(15);

/// Says which addresses may be reached.
pub type Policy = fn(IpAddr) -> bool;

#[derive(Debug, thiserror::Error)]
#[error("{0} is not a public address")]
pub struct NotPublic(pub IpAddr);

pub struct Connector {
    /// For guarded connections.
    policy: Policy,
    proxies: Matcher,
    tls: OnceCell<Arc<ClientConfig>>,
}

impl Connector {
    pub fn new(policy: Policy) -> Self {
        Self { policy, proxies: Matcher::from_env(), tls: OnceCell::new() }
    }

    /// A `guarded` connection is direct, and only to an address that the policy allows.
    pub async fn open(&self, url: &Url, guarded: bool) -> Result<Connection, BoxError> {
        let opened = tokio::time::timeout(TIMEOUT, self.dial(url, guarded)).await;
        opened.map_err(|_| format!("timed out after {} s", TIMEOUT.as_secs()))?
    }

    async fn dial(&self, url: &Url, guarded: bool) -> Result<Connection, BoxError> {
        let allowed: Policy = if guarded { self.policy } else { |_| true };
        // A literal never reaches the resolver.
        sign::check_literal(url, allowed).map_err(NotPublic)?;
        let mut tcp = HttpConnector::new_with_resolver(service_fn(move |name| resolve(name, allowed)));
        tcp.enforce_http(false);
        tcp.set_nodelay(true);
        tcp.set_keepalive(Some(KEEPALIVE));
        tcp.set_keepalive_interval(Some(KEEPALIVE));
        // Shared among a name's addresses, so that a silent one leaves time for the next.
        tcp.set_connect_timeout(Some(TIMEOUT + Duration::from_secs(1)));

        let origin: Uri = url[..Position::BeforePath].parse()?;
        let proxy = self.proxies.intercept(&origin).filter(|_| !guarded && !is_local(url));
        let first_hop = proxy.as_ref().map_or(&origin, |proxy| proxy.uri()).clone();
        if url.scheme() == "http" && first_hop.scheme_str() == Some("http") {
            return Connection::over(tcp.oneshot(first_hop).await?, proxy).await;
        }
        let tls = self.tls().await?;
        let direct = HttpsConnector::from((tcp, tls.clone()));
        match proxy {
            Some(proxy) if url.scheme() == "https" => {
                let tunnel =
                    proxy.basic_auth().cloned().into_iter().fold(Tunnel::new(first_hop, direct), Tunnel::with_auth);
                Connection::over(HttpsConnector::from((tunnel, tls)).oneshot(origin).await?, None).await
            }
            proxy => Connection::over(direct.oneshot(first_hop).await?, proxy).await,
        }
    }

    /// Reading the roots takes milliseconds, which other runs should not wait for.
    async fn tls(&self) -> Result<Arc<ClientConfig>, BoxError> {
        let load = async || Ok(Arc::new(tokio::task::spawn_blocking(|| tls_config(roots())).await??));
        self.tls.get_or_try_init(load).await.cloned()
    }
}

/// Judges the very addresses that are then connected to, so a name cannot change in between.
async fn resolve(name: Name, allowed: Policy) -> Result<std::vec::IntoIter<SocketAddr>, BoxError> {
    let addresses: Vec<_> = tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
    match addresses.iter().find(|address| !allowed(address.ip())) {
        Some(address) => Err(NotPublic(address.ip()).into()),
        None => Ok(addresses.into_iter()),
    }
}

/// A proxy's loopback is not ours.
fn is_local(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name.trim_end_matches('.').rsplit('.').next() == Some("localhost"),
        _ => {
            sign::check_literal(url, |address| address.to_canonical().is_loopback() || address.is_unspecified()).is_ok()
        }
    }
}

fn tls_config(roots: RootCertStore) -> Result<ClientConfig, rustls::Error> {
    let builder = ClientConfig::builder_with_provider(Arc::new(cryptography()));
    Ok(builder.with_safe_default_protocol_versions()?.with_root_certificates(roots).with_no_client_auth())
}
