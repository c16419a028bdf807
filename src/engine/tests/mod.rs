//! The engine on virtual time.

mod failures;
mod groups;
mod model;
mod one_off;
mod questions;
mod recurring;
mod world;
