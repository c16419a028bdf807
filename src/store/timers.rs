//! The rows of timers.
//!
//! Scattered due times would dirty a page of each index on every insert into a large store. So the indexes are split
//! into shelves, only one of which is written to, and readers merge them.

use super::database::Table;
use super::{Cell, Result, Row, Store, body};
use crate::timer::{NEVER, Name, Place, Time, Timer};

/// Timers that are paused one by one have a shelf to themselves, which saves an index.
pub const PAUSED_SHELF: i64 = -1;
pub const PAGE_BYTES: usize = 1 << 20;
/// Only small bodies come with their places, so that 512 rows are about a page.
const SMALL_BODY: &str = ", CASE WHEN length(body) <= 2048 THEN body END AS body";

pub enum Scope<'a> {
    All,
    Group(&'a Name),
    /// Paused one by one, not by their group.
    Paused,
}

impl Store {
    pub fn timers<'a>(&mut self, ids: impl Iterator<Item = &'a Name>) -> Result<Vec<Timer>> {
        self.records_each("SELECT body FROM timers WHERE id IN (?)", ids.map(Cell::from).collect())
    }

    /// The timers at as many of `places` as fit in about a megabyte, in order. Also returns where to go on, if some are
    /// left or if `places` is a full `page`.
    pub fn timers_at(&mut self, places: &[Place], page: usize) -> Result<(Vec<Timer>, Option<Place>)> {
        let mut rest = places.get(page - 1).map(|(due, seq)| (*due, seq + 1));
        let keys = places.iter().map(|(_, seq)| Cell::Int(*seq)).collect();
        let rows = self.database.query_some("SELECT body FROM timers WHERE seq IN (?)", keys, PAGE_BYTES)?;
        if let Some(unread) = places.get(rows.len()) {
            rest = Some(*unread);
        }
        let mut timers: Vec<Timer> = self.decode(rows)?;
        timers.sort_by_key(Timer::place);
        Ok((timers, rest))
    }

    /// In order of creation.
    pub fn timers_after(&mut self, seq: i64, limit: usize) -> Result<Vec<Timer>> {
        self.records("SELECT body FROM timers WHERE seq > ? ORDER BY seq LIMIT ?", &[seq.into(), limit.into()])
    }

    /// The first places in a lane, from `from` on.
    pub fn places_in_lane(&mut self, lane: i64, from: Place, limit: usize) -> Result<Vec<Place>> {
        self.places_where("lane = ?", &[lane.into()], from, NEVER, limit)
    }

    /// Up to `limit` of a lane's timers from `from` on that are due by `due_by`, and where the lane goes on.
    pub fn front_of_lane(
        &mut self,
        lane: i64,
        from: Place,
        due_by: Time,
        limit: usize,
    ) -> Result<(Vec<Timer>, Option<Place>)> {
        let mut rows = self.rows_where(SMALL_BODY, "lane = ?", &[lane.into()], from, NEVER, limit + 1)?;
        let places = self.places_of(&rows)?;
        let due = places.iter().take(limit).take_while(|(due, _)| *due <= due_by).count();
        let body = |row: &mut Row| row.pop().filter(|body| *body != Cell::Null).map(|body| vec![body]);
        let (timers, unread) = match rows[..due].iter_mut().map(body).collect() {
            Some(bodies) => (self.decode(bodies)?, None),
            None => self.timers_at(&places[..due], usize::MAX)?,
        };
        Ok((timers, unread.or(places.get(due).copied())))
    }

    /// The first places in `scope`, from `from` on.
    pub fn places(&mut self, scope: &Scope, from: Place, limit: usize) -> Result<Vec<Place>> {
        let (condition, scope) = match scope {
            Scope::All => ("", None),
            Scope::Group(name) => ("grp = ? AND ", Some(Cell::from(*name))),
            Scope::Paused => return self.places_where("shelf = ?", &[PAUSED_SHELF.into()], from, NEVER, limit),
        };
        let next_shelf = format!("SELECT shelf FROM timers WHERE {condition}shelf > ? ORDER BY shelf LIMIT 1");
        let on_shelf = format!("{condition}shelf = ?");
        let with_shelf = |shelf: i64| scope.iter().cloned().chain([shelf.into()]).collect::<Vec<Cell>>();

        let mut places: Vec<Place> = Vec::new();
        let mut shelf = PAUSED_SHELF - 1;
        while let Some([next]) = self.numbers(&next_shelf, &with_shelf(shelf))?.pop() {
            shelf = next;
            let last_due = places.get(limit - 1).map_or(NEVER, |(due, _)| *due);
            places.append(&mut self.places_where(&on_shelf, &with_shelf(shelf), from, last_due, limit)?);
            places.sort();
            places.truncate(limit);
        }
        Ok(places)
    }

    fn places_where(
        &mut self,
        condition: &str,
        parameters: &[Cell],
        from: Place,
        last_due: Time,
        limit: usize,
    ) -> Result<Vec<Place>> {
        let rows = self.rows_where("", condition, parameters, from, last_due, limit)?;
        self.places_of(&rows)
    }

    fn places_of(&self, rows: &[Row]) -> Result<Vec<Place>> {
        Ok(self.first_numbers(rows)?.into_iter().map(Place::from).collect())
    }

    /// Places and `more` columns, in order. It takes two queries, since a comparison of pairs seeks by its first column
    /// only, and many timers may share a due time.
    fn rows_where(
        &mut self,
        more: &str,
        condition: &str,
        parameters: &[Cell],
        (due, seq): Place,
        last_due: Time,
        limit: usize,
    ) -> Result<Vec<Row>> {
        let read = |store: &mut Self| {
            let mut rows = Vec::new();
            for (range, bounds) in [
                ("due = ? AND seq >= ? ORDER BY seq", [due, seq]),
                ("due > ? AND due <= ? ORDER BY due, seq", [due, last_due]),
            ] {
                if rows.len() < limit {
                    let sql = format!("SELECT due, seq{more} FROM timers WHERE {condition} AND {range} LIMIT ?");
                    let parameters = [parameters, &bounds.map(Cell::Int), &[limit.into()]].concat();
                    rows.append(&mut store.database.query(&sql, &parameters)?);
                }
            }
            rows.truncate(limit);
            Ok(rows)
        };
        self.foresee(|store| read(store).map(drop));
        read(self)
    }

    pub fn put_timer(&mut self, timer: &Timer) -> Result<()> {
        let row = vec![
            timer.seq.into(),
            (&timer.spec.id).into(),
            (&timer.spec.group).into(),
            timer.shelf.into(),
            if timer.is_armed() { timer.lane.into() } else { Cell::Null },
            timer.due().into(),
            body(timer),
        ];
        self.put(Table::Timers, row)
    }

    pub fn delete_timer(&mut self, seq: i64) -> Result<()> {
        self.delete(Table::Timers, seq)
    }
}
