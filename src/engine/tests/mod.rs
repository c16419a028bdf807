//! The engine on virtual time.

mod ahead;
mod failures;
mod groups;
mod model;
mod one_off;
mod recurring;
pub mod world;
