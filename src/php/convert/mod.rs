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
    let count = arg.value.long().and_then(|count| u64::try_from(count).ok());
    arg.check(count.filter(|count| *count > 0).ok_or("must be greater than 0"))
}
