//! The value of `scheduler.database`. No message repeats a part that could be the password.

use percent_encoding::percent_decode_str;
use std::fmt;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Also MariaDB.
    Mysql,
    Postgres,
}

/// From the weakest to the strictest.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Encryption {
    Disable,
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

#[derive(Clone, PartialEq)]
pub struct Address {
    pub kind: Kind,
    pub user: String,
    pub password: String,
    pub host: String,
    pub port: u16,
    /// Takes the place of the host and port.
    pub socket: Option<PathBuf>,
    pub database: String,
    pub encryption: Encryption,
    /// The certificates to trust, beside the system's.
    pub authority: Option<PathBuf>,
}

impl Address {
    /// The error completes "scheduler.database ".
    pub fn parse(url: &str) -> Result<Self, String> {
        let (scheme, rest) = url.trim().split_once("://").unwrap_or_default();
        let (kind, usual_port) = match scheme.to_ascii_lowercase().as_str() {
            "mysql" | "mariadb" => (Kind::Mysql, 3306),
            "postgres" | "postgresql" | "pgsql" => (Kind::Postgres, 5432),
            _ => return Err("must start with mysql:// or postgres://, or be the word sqlite".into()),
        };
        // Split at the last @, so that a password works without being percent-encoded.
        let (credentials, rest) = rest.rsplit_once('@').unwrap_or_default();
        let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
        let (rest, options) = rest.split_once('?').unwrap_or((rest, ""));
        let (server, database) = rest.split_once('/').unwrap_or((rest, ""));
        let database = database.trim_end_matches('/');
        if user.is_empty() || database.is_empty() {
            return Err(format!("must name a user and a database, as in {scheme}://user:password@host/database"));
        }
        let (host, port) = match server.rsplit_once(':').filter(|_| !server.ends_with(']')) {
            Some((host, port)) => (host, port.parse().map_err(|_| "must have a port from 0 to 65535")?),
            None => (server, usual_port),
        };
        let mut address = Self {
            kind,
            user: text(user)?,
            password: text(password)?,
            host: if host.is_empty() { "localhost".into() } else { host.trim_matches(['[', ']']).into() },
            port,
            socket: None,
            database: text(database)?,
            encryption: Encryption::Prefer,
            authority: None,
        };
        address.apply(options).map(|()| address)
    }

    fn apply(&mut self, options: &str) -> Result<(), String> {
        let mut encryption = None;
        for option in options.split('&').filter(|option| !option.is_empty()) {
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            let value = text(value)?;
            match plain(name).as_str() {
                "sslmode" => encryption = Some(Encryption::parse(&value)?),
                "sslrootcert" | "sslca" => self.authority = Some(absolute(name, value)?),
                "socket" | "unixsocket" | "host" => self.socket = Some(absolute(name, value)?),
                // Frameworks put these in the URL that a site already has.
                "charset" | "serverversion" => {}
                _ => return Err(format!("must have no options but sslmode, sslrootcert and socket, {name:?} given")),
            }
        }
        self.encryption = match (encryption, &self.authority) {
            (None, Some(_)) => Encryption::VerifyFull,
            (Some(Encryption::Require), Some(_)) => Encryption::VerifyCa,
            (chosen, _) => chosen.unwrap_or(Encryption::Prefer),
        };
        Ok(())
    }
}

impl Encryption {
    /// In PostgreSQL's words or MySQL's.
    fn parse(mode: &str) -> Result<Self, String> {
        match plain(mode).as_str() {
            "disable" | "disabled" => Ok(Self::Disable),
            "allow" | "prefer" | "preferred" => Ok(Self::Prefer),
            "require" | "required" => Ok(Self::Require),
            "verifyca" => Ok(Self::VerifyCa),
            "verifyfull" | "verifyidentity" => Ok(Self::VerifyFull),
            _ => Err("must have an sslmode of disable, prefer, require, verify-ca or verify-full".into()),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { user, host, port, database, .. } = self;
        let scheme = if self.kind == Kind::Mysql { "mysql" } else { "postgres" };
        match &self.socket {
            Some(socket) => write!(formatter, "{scheme}://{user}@/{database}?socket={}", socket.display()),
            None if host.contains(':') => write!(formatter, "{scheme}://{user}@[{host}]:{port}/{database}"),
            None => write!(formatter, "{scheme}://{user}@{host}:{port}/{database}"),
        }
    }
}

fn plain(word: &str) -> String {
    word.to_ascii_lowercase().replace(['-', '_'], "")
}

fn text(encoded: &str) -> Result<String, String> {
    let decoded = percent_decode_str(encoded).decode_utf8().ok().filter(|text| !text.contains('\0'));
    decoded.map(String::from).ok_or_else(|| "must be valid UTF-8 without null bytes once it is decoded".into())
}

fn absolute(option: &str, path: String) -> Result<PathBuf, String> {
    if path.starts_with('/') { Ok(path.into()) } else { Err(format!("must have an absolute path as its {option}")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_works_encoded_or_as_it_is() {
        for url in ["mysql://me:p%40ss%2F%3F%23%3A@db/shop", " MySQL://me:p@ss/?#:@db:3306/shop/?charset=utf8mb4\n"] {
            let address = Address::parse(url).unwrap();
            assert_eq!(address.password, "p@ss/?#:");
            assert_eq!(address.to_string(), "mysql://me@db:3306/shop");
        }
    }

    #[test]
    fn hosts_and_sockets() {
        let shown = |url| Address::parse(url).unwrap().to_string();
        assert_eq!(shown("postgresql://me@[::1]/shop"), "postgres://me@[::1]:5432/shop");
        assert_eq!(shown("pgsql://me@[::1]:6/shop"), "postgres://me@[::1]:6/shop");
        assert_eq!(shown("postgres://me@/shop?host=/run/postgresql"), "postgres://me@/shop?socket=/run/postgresql");
    }

    #[test]
    fn naming_an_authority_asks_for_verification() {
        let mode = |options| Address::parse(&format!("mysql://me@db/shop?{options}")).unwrap().encryption;
        assert_eq!(mode(""), Encryption::Prefer);
        assert_eq!(mode("ssl-mode=REQUIRED"), Encryption::Require);
        assert_eq!(mode("ssl-ca=/ca.pem"), Encryption::VerifyFull);
        assert_eq!(mode("sslmode=require&sslrootcert=/ca.pem"), Encryption::VerifyCa);
    }

    #[test]
    fn no_refusal_shows_the_password() {
        for (url, cause) in [
            ("me:secret@db/shop", "must start with"),
            ("mysql://me:secret/shop", "must name a user"),
            ("mysql://me:secret@db", "and a database"),
            ("mysql://me@db:secret/shop", "port"),
            ("mysql://me@db/shop?password=secret", "\"password\" given"),
            ("mysql://me:secret@db/shop?sslmode=on", "verify-full"),
            ("mysql://me:secret@db/shop?sslrootcert=ca.pem", "absolute path"),
        ] {
            let refusal = Address::parse(url).err().unwrap();
            assert!(refusal.contains(cause) && !refusal.contains("secret"), "{refusal}");
        }
    }
}
