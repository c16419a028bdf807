//! The embedded store: SQLite, behind a journal.

mod checkpoint;
mod flush;
mod journal;
mod journaled;
mod seal;
#[cfg(test)]
mod tests;

pub use flush::Flush;
pub use journaled::{FILES, Journaled};

use super::database::{Cell, Database, Row, Table, Write};
use super::{Error, Result};
use crate::timer::Time;
use rusqlite::types::{Assign, ValueRef};
use rusqlite::{Connection, ErrorCode, ToSql, params_from_iter};

pub const MEMORY: &str = ":memory:";
/// The schema's version is how many of these it has had.
const MIGRATIONS: [&str; 1] = [include_str!("schema-1.sql")];

/// Plain SQLite, with a transaction of its own for each tick.
pub struct Sqlite {
    connection: Connection,
    place: String,
    /// By table: the statement that puts a row, and the one that deletes it.
    statements: Vec<[String; 2]>,
}

impl Sqlite {
    pub fn in_memory() -> Result<Self> {
        let mut sqlite = Self::open(MEMORY)?;
        sqlite.migrate()?;
        Ok(sqlite)
    }

    fn open(place: &str) -> Result<Self> {
        let connection = Connection::open(place).map_err(|error| explain(place, error))?;
        connection.set_prepared_statement_cache_capacity(128);
        let mut sqlite = Self { connection, place: place.into(), statements: Vec::new() };
        // Without this, SQLite plans a statement afresh whenever a bound LIMIT changes.
        let stable_plans = rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG;
        sqlite.connection.set_db_config(stable_plans, true).map_err(|error| explain(place, error))?;
        if sqlite.version()? > MIGRATIONS.len() {
            return Err(Error::new(place, "is from a newer version of the extension; install that version again"));
        }
        sqlite.learn_tables()?;
        Ok(sqlite)
    }

    fn version(&mut self) -> Result<usize> {
        let version = self.connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
        version.map(|version| version as usize).map_err(|error| explain(&self.place, error))
    }

    fn migrate(&mut self) -> Result<()> {
        for (done, migration) in MIGRATIONS.iter().enumerate().skip(self.version()?) {
            self.execute(&format!("BEGIN; {migration} PRAGMA user_version = {}; COMMIT", done + 1))?;
        }
        self.learn_tables()
    }

    /// From the schema as it is, so that an older version's journal replays before the migrations.
    fn learn_tables(&mut self) -> Result<()> {
        self.statements.clear();
        for table in Table::ALL {
            let (name, key) = (table.name(), table.key());
            let columns = self.query(&format!("SELECT name FROM pragma_table_info('{name}')"), &[])?;
            let values = vec!["?"; columns.len()].join(", ");
            let names = columns.iter().flatten().skip(1).filter_map(Cell::bytes);
            let updates = names.map(|name| format!("{name} = excluded.{name}")).collect::<Vec<_>>().join(", ");
            // With REPLACE or ABORT, SQLite copies each page that a statement touches, to be able to undo it.
            let put =
                format!("INSERT OR FAIL INTO {name} VALUES ({values}) ON CONFLICT ({key}) DO UPDATE SET {updates}");
            self.statements.push([put, format!("DELETE FROM {name} WHERE {key} = ?")]);
        }
        Ok(())
    }

    fn execute(&self, sql: &str) -> Result<()> {
        self.connection.execute_batch(sql).map_err(|error| explain(&self.place, error))
    }

    fn apply(&self, write: &Write) -> Result<()> {
        let (sql, cells, body) = match write {
            Write::Put(table, row) => (&self.statements[*table as usize][0], &row[..row.len() - 1], row.last()),
            Write::Delete(table, key) => (&self.statements[*table as usize][1], std::slice::from_ref(key), None),
        };
        let body = body.map(seal::seal);
        let cells = params_from_iter(cells.iter().chain(&body));
        let changed = self.connection.prepare_cached(sql).and_then(|mut statement| statement.execute(cells));
        changed.map(drop).map_err(|error| explain(&self.place, error))
    }
}

impl Database for Sqlite {
    fn begin(&mut self, _now: Time) -> Result<()> {
        self.execute("BEGIN")
    }

    fn write(&mut self, write: Write) -> Result<()> {
        self.apply(&write)
    }

    fn query(&mut self, sql: &str, parameters: &[Cell]) -> Result<Vec<Row>> {
        let rows = self.connection.prepare_cached(sql).and_then(|mut statement| {
            let columns = statement.column_count();
            let body = (0..columns).find(|at| statement.column_name(*at) == Ok("body"));
            let cell =
                |column, value: ValueRef| if Some(column) == body { seal::unseal(value) } else { Cell::from(value) };
            let cells = |row: &rusqlite::Row| (0..columns).map(|at| Ok(cell(at, row.get_ref(at)?))).collect();
            statement.query_map(params_from_iter(parameters), cells)?.collect()
        });
        rows.map_err(|error| explain(&self.place, error))
    }

    fn commit(&mut self, _flush: bool) -> Result<Option<Flush>> {
        self.execute("COMMIT").map(|()| None)
    }

    fn rollback(&mut self) {
        // It fails when the failure before it has rolled back already.
        let _ = self.execute("ROLLBACK");
    }
}

impl ToSql for Cell {
    fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
        match self {
            Self::Null => parameter.assign_null(),
            Self::Int(number) => parameter.assign_int(*number),
            Self::Bytes(bytes) => parameter.assign_transient_blob(bytes.as_slice()),
        }
    }
}

impl From<ValueRef<'_>> for Cell {
    fn from(value: ValueRef) -> Self {
        match value {
            ValueRef::Integer(number) => Self::Int(number),
            ValueRef::Blob(bytes) | ValueRef::Text(bytes) => Self::Bytes(bytes.into()),
            ValueRef::Null | ValueRef::Real(_) => Self::Null,
        }
    }
}

fn explain(place: &str, error: rusqlite::Error) -> Error {
    match error.sqlite_error_code() {
        // `Unknown` is a table or column that is missing.
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) | None => {
            Error::damaged(place, error)
        }
        Some(ErrorCode::DatabaseBusy) => Error::new(place, "is locked; close the program that has it open"),
        Some(_) => unwritable(place, error),
    }
}

fn unwritable(place: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(
        place,
        format!("cannot be written ({cause}); check its disk's free space and health, and its permissions"),
    )
}
