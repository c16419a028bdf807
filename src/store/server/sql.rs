//! Writes the store's queries and rows as one app's SQL. Values become digits, so nothing needs escaping.

use super::address::Kind;
use crate::store::database::Table;
use crate::store::{Cell, Row};
use std::fmt::Write;

/// MySQL is told to use the index of the first of these that a query is restricted by, or else the primary key. Left to
/// itself, it may walk the primary key to save a sort.
const INDEXED: [&str; 8] = ["outcome", "lane", "grp", "paused", "shelf", "timer", "id", "hold"];

pub struct Sql {
    pub kind: Kind,
    pub app: i64,
    /// By table, for PostgreSQL: the assignments that overwrite a row.
    pub updates: Vec<String>,
}

impl Sql {
    pub fn new(kind: Kind, app: i64) -> Self {
        Self { kind, app, updates: Vec::new() }
    }

    pub fn table(&self, name: &str) -> String {
        format!("scheduler_{}_{name}", self.app)
    }

    /// Also returns the table that it reads. With `is_list`, all the `parameters` go in its one place for them.
    pub fn query(&self, query: &str, parameters: &[Cell], is_list: bool) -> (Table, String) {
        let (columns, name, rest) = split(query);
        let table = Table::of(query).expect("queries name a table");
        let restricts =
            |column: &&str| rest.split("ORDER BY").take(1).flat_map(str::split_whitespace).any(|word| word == *column);
        let index = INDEXED.into_iter().find(restricts).map_or("PRIMARY".into(), |column| format!("by_{column}"));
        let mut text = format!("SELECT {columns} FROM {} ", self.indexed(&self.table(name), &index));
        let mut pieces = rest.split('?');
        text.extend(pieces.next());
        for (piece, values) in pieces.zip(parameters.chunks(if is_list { parameters.len().max(1) } else { 1 })) {
            self.list(&mut text, values);
            text.push_str(piece);
        }
        (table, text)
    }

    pub fn put(&self, table: Table, rows: &[Row]) -> String {
        let verb = if self.kind == Kind::Mysql { "REPLACE" } else { "INSERT" };
        let mut text = format!("{verb} INTO {} VALUES", self.table(table.name()));
        for (index, row) in rows.iter().enumerate() {
            text.push_str(if index == 0 { "(" } else { ",(" });
            self.list(&mut text, row);
            text.push(')');
        }
        // History is only ever added to.
        if let Some(updates) = self.updates.get(table as usize).filter(|_| table != Table::History) {
            let _ = write!(text, " ON CONFLICT ({}) DO UPDATE SET {updates}", table.key());
        }
        text
    }

    /// It touches no other row, so it waits for no one's lock on one.
    pub fn delete(&self, table: &str, key: &str, keys: &[Cell]) -> String {
        let target = if self.kind == Kind::Mysql { table } else { "" };
        let mut text = format!("DELETE {target} FROM {} WHERE {key} IN (", self.indexed(table, "PRIMARY"));
        self.list(&mut text, keys);
        text + ")"
    }

    /// For one of the dialect's statements about the app's row.
    pub fn about_app(&self, template: &str) -> String {
        template.replace("{clock}", self.kind.dialect().clock).replace("{app}", &self.app.to_string())
    }

    pub fn indexed(&self, table: &str, index: &str) -> String {
        if self.kind == Kind::Mysql { format!("{table} FORCE INDEX ({index})") } else { table.into() }
    }

    pub fn list(&self, text: &mut String, values: &[Cell]) {
        let [open, close] = self.kind.dialect().bytes;
        for (index, value) in values.iter().enumerate() {
            if index > 0 {
                text.push(',');
            }
            match value {
                Cell::Null => text.push_str("NULL"),
                Cell::Int(number) => drop(write!(text, "{number}")),
                Cell::Bytes(bytes) => text.extend([open, &const_hex::encode(bytes), close]),
            }
        }
    }
}

/// The columns, the table and the rest of `SELECT columns FROM table rest`.
pub fn split(query: &str) -> (&str, &str, &str) {
    let (columns, from) = query.trim_start_matches("SELECT ").split_once(" FROM ").expect("queries name a table");
    let (table, rest) = from.split_once(' ').unwrap_or((from, ""));
    (columns, table, rest)
}

/// A literal for a column of text.
pub fn quoted(kind: Kind, text: &str) -> String {
    let text = text.replace('\0', "").replace('\'', "''");
    format!("'{}'", if kind == Kind::Mysql { text.replace('\\', "\\\\") } else { text })
}
