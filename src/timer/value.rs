//! PHP's scalars and arrays, kept exactly.

use super::Run;
use bstr::BString;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(BString),
    Array(Vec<(Key, Value)>),
    /// The last argument of a group's failure handler.
    Run(Box<Run>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Key {
    Int(i64),
    String(BString),
}
