//! What TLS rests on: the authorities that this machine trusts, and the cryptography.

use rustls::RootCertStore;
use rustls::crypto::CryptoProvider;

/// The system's roots (`SSL_CERT_FILE` and `SSL_CERT_DIR` count), or Mozilla's where it has none.
pub fn roots() -> RootCertStore {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    if roots.is_empty() {
        roots.add_parsable_certificates(webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter().cloned());
    }
    roots
}

#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but is far smaller and quicker to build")]
pub fn cryptography() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}
