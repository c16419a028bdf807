//! What a transaction has yet to send. Statements wait here until an answer is needed, and then travel together.

use super::sql::Sql;
use crate::store::database::Table;
use crate::store::pending::Pending;
use crate::store::{Row, Write};

#[derive(Default)]
pub struct Pipeline {
    pub statements: Vec<String>,
    writes: Pending,
    /// Of the writes since all were last turned into statements.
    pub bytes: usize,
    /// Queries that were sent ahead of need, and have not been overtaken by a write to their table.
    foreseen: Vec<(Table, String, Answer)>,
    pub has_written: bool,
    /// The place among the statements of the one that commits them.
    pub commit: Option<usize>,
}

enum Answer {
    /// Its place among the statements.
    Awaited(usize),
    Here(Vec<Row>),
}

impl Pipeline {
    pub fn write(&mut self, write: Write) {
        let (table, cells) = match &write {
            Write::Put(table, row) => (*table, row.as_slice()),
            Write::Delete(table, key) => (*table, std::slice::from_ref(key)),
        };
        self.bytes += cells.iter().map(|cell| cell.size() + 16).sum::<usize>();
        self.foreseen.retain(|(read, ..)| *read != table);
        self.writes.add(write);
        self.has_written = true;
    }

    pub fn queue_writes(&mut self, sql: &Sql) {
        Table::ALL.into_iter().for_each(|table| self.queue_writes_to(table, sql));
        self.bytes = 0;
    }

    fn queue_writes_to(&mut self, table: Table, sql: &Sql) {
        let (mut deleted, mut rows) = (Vec::new(), Vec::new());
        for write in self.writes.take(table) {
            match write {
                Write::Put(_, row) => rows.push(row),
                Write::Delete(_, key) => deleted.push(key),
            }
        }
        if !deleted.is_empty() {
            self.statements.push(sql.delete(&sql.table(table.name()), table.key(), &deleted));
        }
        if !rows.is_empty() {
            self.statements.push(sql.put(table, &rows));
        }
    }

    /// Queues it behind the writes that it must see, unless it is queued or answered already.
    pub fn foresee(&mut self, table: Table, query: &str, sql: &Sql) {
        if !self.foreseen.iter().any(|(_, known, _)| known == query) {
            self.queue_writes_to(table, sql);
            self.foreseen.push((table, query.into(), Answer::Awaited(self.statements.len())));
            self.statements.push(query.into());
        }
    }

    pub fn take_answer(&mut self, query: &str) -> Option<Vec<Row>> {
        let is_answer = |(_, known, answer): &mut (_, String, _)| known == query && matches!(answer, Answer::Here(_));
        match self.foreseen.extract_if(.., is_answer).next()? {
            (.., Answer::Here(rows)) => Some(rows),
            (.., Answer::Awaited(_)) => None,
        }
    }

    /// Queues the end of the transaction. The answers that come with it are kept, for a turn that follows unbroken.
    pub fn queue_commit(&mut self, statement: &str) {
        self.foreseen.retain(|(.., answer)| matches!(answer, Answer::Awaited(_)));
        (self.commit, self.has_written) = (Some(self.statements.len()), false);
        self.statements.push(statement.into());
    }

    /// Takes the results that foreseen queries await.
    pub fn deliver(&mut self, results: &mut [Vec<Row>]) {
        self.statements.clear();
        self.commit = None;
        for (.., answer) in &mut self.foreseen {
            if let Answer::Awaited(place) = *answer {
                *answer = Answer::Here(std::mem::take(&mut results[place]));
            }
        }
    }
}
