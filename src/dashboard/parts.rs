//! Pieces that several pages use.

use super::route::{self, Route};
use super::{Context, http};
use crate::timer::{Name, Time, format_time};
use crate::view;
use maud::{Markup, html};

/// `name` is a state or an outcome.
pub fn badge(name: &str) -> Markup {
    html! { span class={ "badge " (name) } { (label(name)) } }
}

/// `Timed out` for `timed_out`.
pub fn label(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..].replace('_', " ")
}

/// In UTC, until the script puts it in the visitor's zone.
pub fn moment(time: Time) -> Markup {
    let stamp = format_time(time);
    html! { time.moment datetime=(stamp) { (stamp[..19].replace('T', " ")) " UTC" } }
}

pub fn relative(context: &Context, time: Time) -> Markup {
    let stamp = format_time(time);
    html! { time datetime=(stamp) title=(stamp) { (view::relative(time, context.now)) } }
}

pub fn timer_link(context: &Context, id: &Name) -> Markup {
    html! { a.name href=(context.route.to_timer(id).href()) { (view::escape(id)) } }
}

pub fn group_link(context: &Context, name: &Name) -> Markup {
    html! { a href=(context.route.to_group(name).href()) { (view::escape(name)) } }
}

/// Lets a refresh tell a row that has moved from one that has changed.
pub fn row_id(kind: &str, name: &Name) -> String {
    format!("{kind}-{}", http::encode(name))
}

/// Links that set `field` to each of `names`. `any` labels one more, which leaves it unset.
pub fn choices(route: &Route, field: &str, any: Option<&str>, names: &[&str], chosen: Option<&str>) -> Markup {
    let start = route.without(route::FROM);
    html! {
        div.choices {
            @if let Some(any) = any {
                a href=(start.without(field).href()) aria-current=(chosen.is_none()) { (any) }
            }
            @for name in names {
                a href=(start.with(field, name).href()) aria-current=(chosen == Some(*name)) { (label(name)) }
            }
        }
    }
}

/// A text box for each field and its label. The rest of the route stays as it is.
pub fn search(route: &Route, boxes: &[(&str, &str)]) -> Markup {
    let kept = boxes.iter().fold(route.without(route::FROM), |route, (field, _)| route.without(field));
    html! {
        form.search role="search" {
            @for (name, value) in kept.fields() { input type="hidden" name=(name) value=(value); }
            @for (field, label) in boxes {
                input type="search" name=(field) value=[route.get(field)] placeholder=(label) aria-label=(label)
                    autocomplete="off" autocapitalize="off" spellcheck="false";
            }
            button { "Search" }
        }
    }
}

/// What to say in place of a list with no rows.
pub fn nothing(route: &Route, more: Option<&Name>, text: &str) -> Markup {
    html! {
        p.empty {
            @if more.is_some() { "Nothing matches so far. The next page looks further." }
            @else if route.get(route::FROM).is_some() { "There are no more." }
            @else { (text) }
        }
    }
}

pub fn pager(route: &Route, more: Option<&Name>) -> Markup {
    html! {
        nav.pager #pager aria-label="Paging" {
            @if route.get(route::FROM).is_some() { a.button href=(route.without(route::FROM).href()) { "First page" } }
            @if let Some(more) = more { a.button rel="next" href=(route.with(route::FROM, more).href()) { "Next page" } }
        }
    }
}
