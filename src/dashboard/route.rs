//! Where on the control page a visitor is. It is all in the query, so that any path will do; fields that are not ours,
//! such as a front controller's, are passed on.

use super::http::Fields;
use crate::timer::Name;
use bstr::ByteSlice;

const PREFIX: &str = "s_";
pub const VIEW: &str = "s_view";
pub const ID: &str = "s_id";
pub const SEARCH: &str = "s_search";
pub const GROUP: &str = "s_group";
pub const STATE: &str = "s_state";
pub const OUTCOME: &str = "s_outcome";
pub const WINDOW: &str = "s_window";
pub const FROM: &str = "s_from";
pub const NOTICE: &str = "s_notice";

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Overview,
    Timers,
    Groups,
    Runs,
    Timer,
}

impl View {
    const ALL: [Self; 5] = [Self::Overview, Self::Timers, Self::Groups, Self::Runs, Self::Timer];

    fn name(self) -> &'static str {
        ["", "timers", "groups", "runs", "timer"][self as usize]
    }
}

#[derive(Clone)]
pub struct Route(Fields);

impl Route {
    pub fn parse(uri: &[u8]) -> Self {
        Self(Fields::parse(uri.split_once_str("?").map_or(b"", |(_, query)| query)))
    }

    pub fn fields(&self) -> &[(Name, Name)] {
        &self.0.0
    }

    pub fn get(&self, field: &str) -> Option<&Name> {
        self.0.get(field)
    }

    /// The one of `all` that `field` names.
    pub fn choice<T: Copy>(&self, field: &str, all: &[T], name: fn(T) -> &'static str) -> Option<T> {
        let chosen = self.get(field)?.trim_ascii();
        all.iter().copied().find(|one| chosen.eq_ignore_ascii_case(name(*one).as_bytes()))
    }

    pub fn view(&self) -> View {
        self.choice(VIEW, &View::ALL, View::name).unwrap_or(View::Overview)
    }

    /// With no filter.
    pub fn to(&self, view: View) -> Self {
        let foreign = self.fields().iter().filter(|(name, _)| !name.starts_with_str(PREFIX));
        Self(Fields(foreign.cloned().collect())).with(VIEW, view.name())
    }

    pub fn to_timer(&self, id: &Name) -> Self {
        self.to(View::Timer).with(ID, id)
    }

    pub fn to_group(&self, name: &Name) -> Self {
        self.to(View::Timers).with(GROUP, name)
    }

    /// An empty value removes the field. A notice is shown once, so it is not passed on.
    pub fn with(&self, field: &str, value: impl AsRef<[u8]>) -> Self {
        let kept = self.fields().iter().filter(|(name, _)| name != field && name != NOTICE).cloned();
        let added = (!value.as_ref().is_empty()).then(|| (field.into(), value.as_ref().into()));
        Self(Fields(kept.chain(added).collect()))
    }

    pub fn without(&self, field: &str) -> Self {
        self.with(field, "")
    }

    pub fn href(&self) -> String {
        format!("?{}", self.0.encode())
    }
}
