//! Finds an app's tables, and makes or migrates them.
//!
//! Each app has tables of its own, named by its number, so that apps neither share an index nor upgrade together.

use super::address::{Address, Kind};
use super::sql::{Sql, quoted};
use super::wire::Wire;
use crate::store::database::Table;
use crate::store::{Cell, Row};
use std::io;

pub fn connect(address: &Address) -> io::Result<Wire> {
    let mut wire = Wire::connect(address)?;
    ask(&mut wire, &address.kind.dialect().session.join(";")).map(|_| wire)
}

/// Needs no right to create tables once they are there.
pub fn prepare(wire: &mut Wire, address: &Address, app: &str) -> io::Result<Sql> {
    let number = match find(wire, address.kind, app)? {
        Some((number, layout)) if layout >= address.kind.dialect().migrations.len() => number,
        // On a connection of its own, whose end frees the lock.
        _ => migrate(&mut connect(address)?, address.kind, app)?,
    };
    let mut sql = Sql::new(address.kind, number);
    if address.kind == Kind::Postgres {
        let updates = |table: &Table| {
            format!(
                "SELECT string_agg(attname || '=excluded.' || attname, ',') FROM pg_attribute \
                 WHERE attrelid = '{}'::regclass AND attnum > 1 AND NOT attisdropped",
                sql.table(table.name())
            )
        };
        let mut results = Vec::new();
        wire.run(&Table::ALL.iter().map(updates).collect::<Vec<_>>().join(";"), &mut results)?;
        let text = |cell| if let Cell::Bytes(text) = cell { text.to_string() } else { String::new() };
        sql.updates = results.into_iter().flatten().flatten().map(text).collect();
    }
    Ok(sql)
}

/// The app's number and layout.
fn find(wire: &mut Wire, kind: Kind, app: &str) -> io::Result<Option<(i64, usize)>> {
    if !is_true(wire, kind.dialect().is_set_up)? {
        return Ok(None);
    }
    match ask(wire, &format!("SELECT seq, layout FROM scheduler_apps WHERE name = {}", quoted(kind, app)))?[..] {
        [Cell::Int(number), Cell::Int(layout)] => Ok(Some((number, layout as usize))),
        _ => Ok(None),
    }
}

fn migrate(wire: &mut Wire, kind: Kind, app: &str) -> io::Result<i64> {
    let dialect = kind.dialect();
    ask(wire, "BEGIN")?;
    if !is_true(wire, dialect.lock_schema)? {
        return Err(io::Error::other("another host is still making its tables"));
    }
    if !is_true(wire, dialect.is_set_up)? {
        ask(wire, dialect.shared_tables)?;
    }
    if find(wire, kind, app)?.is_none() {
        ask(wire, &format!("INSERT INTO scheduler_apps (name) VALUES ({})", quoted(kind, app)))?;
    }
    let (number, layout) = find(wire, kind, app)?.ok_or_else(|| io::Error::other("scheduler_apps keeps no rows"))?;
    for (done, migration) in dialect.migrations.iter().enumerate().skip(layout) {
        ask(wire, &migration.replace("{prefix}", &Sql::new(kind, number).table("")))?;
        ask(wire, &format!("UPDATE scheduler_apps SET layout = {} WHERE seq = {number}", done + 1))?;
    }
    ask(wire, "COMMIT").map(|_| number)
}

fn is_true(wire: &mut Wire, query: &str) -> io::Result<bool> {
    Ok(ask(wire, query)? == [Cell::Int(1)])
}

/// The last row of the last statement, which is empty if there is none.
fn ask(wire: &mut Wire, statements: &str) -> io::Result<Row> {
    let mut results = Vec::new();
    wire.run(statements.trim(), &mut results)?;
    Ok(results.pop().and_then(|mut rows| rows.pop()).unwrap_or_default())
}
