//! Between PHP's values and ours. What comes in is checked here, and refused in the words of PHP's own errors.

pub mod time;
pub mod value;

use super::zend::{Arg, Result};
use crate::timer::{Name, check};

/// An id, group or lock.
pub fn name(arg: Arg) -> Result<Name> {
    arg.check(check::name(arg.bytes()))
}

/// An integer that is at least 1.
pub fn count(arg: Arg) -> Result<u64> {
    arg.check(check::count(arg.value.long().unwrap_or_default()))
}
