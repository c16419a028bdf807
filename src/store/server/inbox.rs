//! The rows of `scheduler_inbox`, which applications write in transactions of their own.
//!
//! A row is deleted when it is taken, and no place is remembered, so the order of those commits does not matter.

use super::Server;
use super::sql::quoted;
use crate::protocol::Refused;
use crate::store::{Cell, Result, Row};
use crate::timer::limits::{NAME_BYTES, URL_BYTES};
use bstr::BString;

const TABLE: &str = "scheduler_inbox";
const ERROR_CHARACTERS: usize = 255;

/// A row as it was written, with text cut a little past its limit.
pub struct Letter {
    pub seq: i64,
    pub exectime: BString,
    pub url: BString,
    pub id: Option<BString>,
    pub group: Option<BString>,
}

impl Server {
    /// Oldest first, but for those that an application has locked.
    pub fn letters(&mut self, limit: usize) -> Result<Vec<Letter>> {
        let (url, name) = (URL_BYTES + 1, NAME_BYTES + 1);
        let rows = self.ask(format!(
            "SELECT seq, exectime, left(url, {url}), left(id, {name}), left(\"group\", {name}) \
             {} = '' ORDER BY seq LIMIT {limit} FOR UPDATE SKIP LOCKED",
            self.rows_whose_error()
        ))?;
        let letter = |row: Row| {
            let [Cell::Int(seq), exectime, url, id, group] = <[Cell; 5]>::try_from(row).ok()? else { return None };
            let [exectime, url] = [exectime, url].map(|cell| cell.bytes().cloned().unwrap_or_default());
            Some(Letter { seq, exectime, url, id: id.bytes().cloned(), group: group.bytes().cloned() })
        };
        Ok(rows.into_iter().filter_map(letter).collect())
    }

    pub fn delete_letters(&mut self, seqs: &[Cell]) {
        if !seqs.is_empty() {
            self.pipeline.statements.push(self.sql.delete(TABLE, "seq", seqs));
        }
    }

    pub fn refuse_letter(&mut self, seq: i64, error: &str) {
        let error = quoted(self.sql.kind, &error.chars().take(ERROR_CHARACTERS).collect::<String>());
        self.pipeline.statements.push(format!("UPDATE {TABLE} SET error = {error} WHERE seq = {seq}"));
    }

    /// How many there are, up to `most`, and `shown` of them.
    pub fn refused_letters(&mut self, most: usize, shown: usize) -> Result<(u64, Vec<Refused>)> {
        let rows = format!("{} > '' ORDER BY error, seq", self.rows_whose_error());
        let count = self.ask(format!("SELECT count(*) FROM (SELECT 1 {rows} LIMIT {most}) AS refused"))?;
        let Some(&[Cell::Int(count @ 1..)]) = count.first().map(Vec::as_slice) else { return Ok((0, Vec::new())) };
        let refused = |row: Row| {
            let [Cell::Int(seq), id, error] = <[Cell; 3]>::try_from(row).ok()? else { return None };
            Some(Refused { seq, id: id.bytes().cloned(), error: error.bytes()?.to_string() })
        };
        let found = self.ask(format!("SELECT seq, left(id, {NAME_BYTES}), error {rows} LIMIT {shown}"))?;
        Ok((count as u64, found.into_iter().filter_map(refused).collect()))
    }

    pub(super) fn first_letter(&self) -> String {
        format!("SELECT seq {} = '' LIMIT 1", self.rows_whose_error())
    }

    fn rows_whose_error(&self) -> String {
        format!("FROM {} WHERE app = {} AND error", self.sql.indexed(TABLE, "by_app"), quoted(self.sql.kind, &self.app))
    }
}
