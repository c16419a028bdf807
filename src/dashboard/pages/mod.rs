//! One file for each page.

mod groups;
mod hosts;
mod overview;
mod runs;
mod timer;
mod timers;

use super::route::{Route, View};
use super::{Context, Result};
use crate::protocol::{Backlog, Stats};
use crate::timer::Name;
use crate::view::Ask;
use maud::Markup;

const ROWS: usize = 50;

pub struct Page {
    pub status: u16,
    pub title: String,
    pub content: Markup,
}

impl Page {
    fn new(title: &str, content: Markup) -> Self {
        Self { status: 200, title: title.into(), content }
    }
}

pub fn render(context: &Context, scheduler: &mut dyn Ask, stats: &Stats, backlog: &Backlog) -> Result<Page> {
    match context.route.view() {
        View::Overview => overview::page(context, scheduler, stats, backlog),
        View::Timers => timers::page(context, scheduler),
        View::Timer => timer::page(context, scheduler),
        View::Groups => groups::page(context, scheduler),
        View::Runs => runs::page(context, scheduler),
    }
}

/// Without the spaces that come with a pasted id.
fn typed(route: &Route, field: &str) -> Option<Name> {
    route.get(field).map(|text| Name::from(text.trim_ascii())).filter(|text| !text.is_empty())
}
