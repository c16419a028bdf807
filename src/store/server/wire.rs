//! A blocking connection that sends many statements at once, and on which no wait is endless.

use super::address::{Address, Encryption, Kind};
use crate::store::{Cell, Row};
use futures_util::{Stream, TryStreamExt};
use once_cell::sync::OnceCell;
use sqlx::mysql::{MySqlConnectOptions, MySqlConnection, MySqlRow, MySqlSslMode};
use sqlx::postgres::{PgConnectOptions, PgConnection, PgRow, PgSslMode};
use sqlx::{AssertSqlSafe, Column, ConnectOptions, Either, Row as _, TypeInfo};
use std::io::{self, ErrorKind};
use std::time::Duration;
use tokio::runtime::{Builder, Runtime};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);
/// Longer than the server lets us wait for a lock, and shorter than a client waits for us.
const SILENCE: Duration = Duration::from_secs(7);

pub enum Wire {
    Mysql(MySqlConnection),
    Postgres(PgConnection),
}

impl Wire {
    pub fn connect(address: &Address) -> io::Result<Self> {
        let authority = address.authority.as_ref().map(|file| {
            let unreadable = |error| format!("the sslrootcert {} cannot be read: {error}", file.display());
            std::fs::read(file).map_err(|error| io::Error::other(unreadable(error)))
        });
        let authority = authority.transpose()?;
        let encryption = if address.socket.is_some() { Encryption::Disable } else { address.encryption };
        let connecting = async {
            match address.kind {
                Kind::Mysql => mysql(address, encryption, authority).connect().await.map(Self::Mysql),
                Kind::Postgres => postgres(address, encryption, authority).connect().await.map(Self::Postgres),
            }
        };
        runtime()?.block_on(within(CONNECT_TIMEOUT, connecting))
    }

    /// Adds the rows of each statement that succeeds to `results`, in one round trip. None runs after one has failed.
    pub fn run(&mut self, statements: &str, results: &mut Vec<Vec<Row>>) -> io::Result<()> {
        // `Sql` writes every value as digits.
        let sql = sqlx::raw_sql(AssertSqlSafe(statements));
        match self {
            Self::Mysql(connection) => runtime()?.block_on(collect(sql.fetch_many(connection), mysql_row, results)),
            Self::Postgres(connection) => runtime()?.block_on(collect(sql.fetch_many(connection), pg_row, results)),
        }
    }
}

/// Whether the server itself said no, and so the results before it are complete.
pub fn is_refusal(error: &io::Error) -> bool {
    error.kind() == ErrorKind::Other
}

fn mysql(address: &Address, encryption: Encryption, authority: Option<Vec<u8>>) -> MySqlConnectOptions {
    use MySqlSslMode::*;
    let mode = [Disabled, Preferred, Required, VerifyCa, VerifyIdentity][encryption as usize];
    let mut options = MySqlConnectOptions::new().host(&address.host).port(address.port).ssl_mode(mode);
    options = options.username(&address.user).database(&address.database).disable_statement_logging();
    // The dialect sets the session up.
    options = options.pipes_as_concat(false).no_engine_substitution(false).timezone(None).set_names(false);
    if !address.password.is_empty() {
        options = options.password(&address.password);
    }
    if let Some(socket) = &address.socket {
        options = options.socket(socket);
    }
    authority.into_iter().fold(options, MySqlConnectOptions::ssl_ca_from_pem)
}

fn postgres(address: &Address, encryption: Encryption, authority: Option<Vec<u8>>) -> PgConnectOptions {
    use PgSslMode::*;
    let mode = [Disable, Prefer, Require, VerifyCa, VerifyFull][encryption as usize];
    let mut options = PgConnectOptions::new_without_pgpass().host(&address.host).port(address.port).ssl_mode(mode);
    options = options.username(&address.user).password(&address.password).database(&address.database);
    options = options.application_name("php-scheduler").disable_statement_logging();
    if let Some(folder) = &address.socket {
        options = options.socket(folder);
    }
    authority.into_iter().fold(options, PgConnectOptions::ssl_root_cert_from_pem)
}

/// It runs only while the engine's thread waits on it.
fn runtime() -> io::Result<&'static Runtime> {
    static RUNTIME: OnceCell<Runtime> = OnceCell::new();
    RUNTIME.get_or_try_init(|| Builder::new_current_thread().enable_all().build())
}

async fn collect<Done, R>(
    mut answers: impl Stream<Item = sqlx::Result<Either<Done, R>>> + Unpin,
    convert: fn(&R) -> sqlx::Result<Row>,
    results: &mut Vec<Vec<Row>>,
) -> io::Result<()> {
    let mut rows = Vec::new();
    while let Some(answer) = within(SILENCE, answers.try_next()).await? {
        match answer {
            Either::Left(_) => results.push(std::mem::take(&mut rows)),
            Either::Right(row) => rows.push(convert(&row).map_err(explain)?),
        }
    }
    Ok(())
}

/// Values come as text, whatever their type.
fn mysql_row(row: &MySqlRow) -> sqlx::Result<Row> {
    let cell = |column: &sqlx::mysql::MySqlColumn| match column.type_info().name() {
        name if name.contains("INT") => row.try_get_unchecked(column.ordinal()).and_then(integer),
        _ => row.try_get_unchecked(column.ordinal()).map(bytes),
    };
    row.columns().iter().map(cell).collect()
}

fn pg_row(row: &PgRow) -> sqlx::Result<Row> {
    let cell = |column: &sqlx::postgres::PgColumn| match column.type_info().name() {
        "INT2" | "INT4" | "INT8" => row.try_get_unchecked(column.ordinal()).and_then(integer),
        "BYTEA" => row.try_get_unchecked(column.ordinal()).map(bytes),
        _ => row.try_get_unchecked(column.ordinal()).map(|text: Option<String>| bytes(text.map(String::into_bytes))),
    };
    row.columns().iter().map(cell).collect()
}

fn integer(digits: Option<&str>) -> sqlx::Result<Cell> {
    digits.map_or(Ok(Cell::Null), |digits| digits.parse().map(Cell::Int).map_err(sqlx::Error::decode))
}

fn bytes(bytes: Option<Vec<u8>>) -> Cell {
    bytes.map_or(Cell::Null, Cell::from)
}

async fn within<T>(patience: Duration, work: impl Future<Output = sqlx::Result<T>>) -> io::Result<T> {
    let silent = |_| io::Error::new(ErrorKind::TimedOut, format!("no answer in {patience:?}"));
    tokio::time::timeout(patience, work).await.map_err(silent)?.map_err(explain)
}

fn explain(error: sqlx::Error) -> io::Error {
    match error {
        sqlx::Error::Database(refusal) => io::Error::other(refusal.message().to_owned()),
        sqlx::Error::Io(error) if error.kind() == ErrorKind::UnexpectedEof => {
            io::Error::new(error.kind(), "it closed the connection")
        }
        sqlx::Error::Io(error) => io::Error::new(ErrorKind::ConnectionAborted, error),
        sqlx::Error::Tls(error) => io::Error::new(ErrorKind::InvalidData, error),
        other => io::Error::new(ErrorKind::InvalidData, other),
    }
}
