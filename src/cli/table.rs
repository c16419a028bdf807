//! Aligned columns for any number of rows.

use super::args::Extent;
use super::failure::Result;
use super::output::{self, Output};
use console::{Alignment, measure_text_width, pad_str, style, truncate_str};

/// Rows are printed this many at a time. A column only ever widens.
const WINDOW: usize = 1024;
const GAP: usize = 2;
/// How far a column is narrowed before its neighbour is, and then at most.
const NARROW: [usize; 2] = [24, 12];
const SCREENFUL: usize = 50;

pub struct Table<const N: usize> {
    titles: Option<[String; N]>,
    widths: [usize; N],
    rows: Vec<[String; N]>,
}

impl<const N: usize> Table<N> {
    /// Spaces after a title keep room for rows to come.
    pub fn new(titles: [&str; N]) -> Self {
        Self {
            titles: Some(titles.map(|title| style(title).bold().to_string())),
            widths: titles.map(str::len),
            rows: Vec::new(),
        }
    }

    pub fn push(&mut self, row: [String; N], out: &mut Output) -> Result {
        for (width, cell) in self.widths.iter_mut().zip(&row) {
            *width = measure_text_width(cell).max(*width);
        }
        self.rows.push(row);
        if self.rows.len() < WINDOW { Ok(()) } else { self.print(out) }
    }

    /// Prints the rows so far.
    pub fn print(&mut self, out: &mut Output) -> Result {
        let widths = fit(self.widths.to_vec(), out.columns.unwrap_or(usize::MAX));
        for row in self.titles.take().into_iter().chain(self.rows.drain(..)) {
            let mut line = String::new();
            for (cell, width) in row.iter().zip(&widths) {
                let cell =
                    if measure_text_width(cell) > *width { truncate_str(cell, *width, "…") } else { cell.into() };
                line.push_str(&pad_str(&cell, width + GAP, Alignment::Left, None));
            }
            out.line(line.trim_end())?;
        }
        Ok(())
    }

    /// Prints the rest, or says `nothing` if there never was a row.
    pub fn finish(mut self, nothing: &str, out: &mut Output) -> Result {
        if self.titles.is_some() && self.rows.is_empty() {
            output::note(nothing);
            return Ok(());
        }
        self.print(out)
    }
}

/// Narrows the last two columns, and then leaves out columns from the right. Ids come early, so they can always be copied.
fn fit(mut widths: Vec<usize>, columns: usize) -> Vec<usize> {
    let excess = |widths: &[usize]| (widths.iter().sum::<usize>() + GAP * (widths.len() - 1)).saturating_sub(columns);
    for narrow in NARROW {
        for column in (2..widths.len()).rev().take(2) {
            widths[column] -= excess(&widths).min(widths[column].saturating_sub(narrow));
        }
    }
    while widths.len() > 2 && excess(&widths) > 0 {
        widths.pop();
    }
    widths
}

impl Extent {
    /// Prints `items` as a table or as JSON, as far as the options ask.
    pub fn print<T, const N: usize>(
        &self,
        mut items: impl Iterator<Item = Result<T>>,
        (mut table, row): (Table<N>, impl Fn(&T) -> [String; N]),
        json: impl Fn(&T) -> serde_json::Value,
        noun: &str,
        out: &mut Output,
    ) -> Result {
        let is_screenful = self.limit.is_none() && !self.all && !self.json && out.columns.is_some();
        let limit = if is_screenful { SCREENFUL } else { self.limit.map_or(usize::MAX, |limit| limit as usize) };
        let mut shown = items.by_ref().take(limit);
        if self.json {
            return super::json::array(shown.map(|item| Ok(json(&item?))), out);
        }
        shown.try_for_each(|item| table.push(row(&item?), out))?;
        table.finish(&format!("No {noun}"), out)?;
        if is_screenful && items.next().is_some() {
            out.line(style(format!("These are the first {SCREENFUL} {noun}; --all lists the rest")).dim())?;
        }
        Ok(())
    }
}

/// The items of one page after another. `fetch` takes a cursor, or `None` for the first page, and returns the next one.
pub fn paged<T, C>(mut fetch: impl FnMut(Option<C>) -> Result<(Vec<T>, Option<C>)>) -> impl Iterator<Item = Result<T>> {
    let mut cursor = Some(None);
    let pages = std::iter::from_fn(move || {
        Some(match fetch(cursor.take()?) {
            Ok((items, more)) => {
                cursor = more.map(Some);
                items.into_iter().map(Ok).collect()
            }
            Err(failure) => vec![Err(failure)],
        })
    });
    pages.flatten()
}
