//! Where the servers' SQL differs.

use super::address::Kind;

pub struct Dialect {
    /// A host that hangs inside a transaction loses it after 3 seconds, and no one waits over 6 for a lock.
    pub session: &'static [&'static str],
    /// The server's clock in microseconds, at the moment that it is evaluated.
    pub clock: &'static str,
    /// Locks the row of the app `{app}`, and then gives its version, its layout and the `{clock}`.
    pub lock: &'static str,
    /// The same, but it gives no row if another host has the lock or was waiting for it.
    pub try_lock: &'static str,
    /// Lets the present transaction commit without waiting for the disk.
    pub unflushed: Option<&'static str>,
    /// Around hexadecimal digits, for a literal of bytes.
    pub bytes: [&'static str; 2],
    /// Gives 0 unless `scheduler_apps` exists.
    pub is_set_up: &'static str,
    /// Gives 1 once this connection alone may change the schema, until it closes.
    pub lock_schema: &'static str,
    /// The tables that all apps share.
    pub shared_tables: &'static str,
    /// An app's layout is how many of these it has had. Each must be safe to repeat: MySQL commits every statement.
    pub migrations: &'static [&'static str],
}

static MYSQL: Dialect = Dialect {
    session: &[
        // MySQL has no timeout for idle transactions alone. Polling keeps a resident runtime's connection open.
        "SET SESSION wait_timeout = 3, net_read_timeout = 3, net_write_timeout = 3, innodb_lock_wait_timeout = 6, \
         lock_wait_timeout = 6, autocommit = 1, completion_type = 0, time_zone = '+00:00', \
         sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION,ANSI_QUOTES'",
        "SET NAMES utf8mb4",
        "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED",
    ],
    clock: "CAST(UNIX_TIMESTAMP(SYSDATE(6)) * 1000000 AS SIGNED)",
    lock: "SELECT version, layout, {clock} FROM scheduler_apps WHERE seq = {app} FOR UPDATE",
    try_lock: "SELECT version, layout, {clock} FROM scheduler_apps WHERE seq = {app} FOR UPDATE SKIP LOCKED",
    unflushed: None,
    bytes: ["x'", "'"],
    is_set_up: "SELECT count(*) FROM information_schema.tables \
                WHERE table_schema = DATABASE() AND table_name = 'scheduler_apps'",
    lock_schema: "SELECT GET_LOCK(CONCAT('scheduler.', CRC32(DATABASE())), 6)",
    shared_tables: include_str!("mysql/shared.sql"),
    migrations: &[include_str!("mysql/app-1.sql")],
};

static POSTGRES: Dialect = Dialect {
    session: &[
        "SET idle_in_transaction_session_timeout = '3s'",
        "SET tcp_user_timeout = '3s'",
        "SET lock_timeout = '6s'",
        "SET default_transaction_isolation = 'read committed'",
        "SET client_encoding = 'UTF8'",
        "SET standard_conforming_strings = on",
        "SET bytea_output = 'hex'",
        "SET extra_float_digits = 3",
        // Every query has its index, and the statistics of a queue are always out of date.
        "SET enable_seqscan = off",
        "SET enable_bitmapscan = off",
        "SET enable_sort = off",
        "SET jit = off",
        "SET max_parallel_workers_per_gather = 0",
    ],
    clock: "(extract(epoch FROM clock_timestamp()) * 1000000)::bigint",
    // An advisory lock is handed to the host that has waited longest. A row's goes to whoever asks first.
    lock: "SELECT version, layout, {clock} FROM (SELECT * FROM scheduler_apps WHERE seq = {app} \
           AND pg_advisory_xact_lock(tableoid::int, seq)::text = '' FOR UPDATE) AS app",
    try_lock: "SELECT version, layout, {clock} FROM (SELECT * FROM scheduler_apps WHERE seq = {app} \
               AND pg_try_advisory_xact_lock(tableoid::int, seq) FOR UPDATE SKIP LOCKED) AS app",
    unflushed: Some("SET LOCAL synchronous_commit = off"),
    bytes: ["'\\x", "'"],
    is_set_up: "SELECT count(to_regclass('scheduler_apps'))",
    lock_schema: "SELECT 1 FROM pg_advisory_lock(hashtext('scheduler_apps'))",
    shared_tables: include_str!("postgres/shared.sql"),
    migrations: &[include_str!("postgres/app-1.sql")],
};

impl Kind {
    pub fn dialect(self) -> &'static Dialect {
        match self {
            Self::Mysql => &MYSQL,
            Self::Postgres => &POSTGRES,
        }
    }
}
