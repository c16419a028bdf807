//! Reads and builds PHP's values. Strings are bytes, as they are in PHP.

use super::{Zval, ffi};
use bstr::BString;
use ext_php_rs::boxed::ZBox;
use ext_php_rs::types::{ZendHashTable, ZendObject, ZendStr};

/// Has a form in PHP.
pub trait Export {
    fn export(self) -> Zval;
}

macro_rules! export {
    ($($kind:ty => |$zval:ident, $value:ident| $set:expr;)*) => {$(
        impl Export for $kind {
            fn export(self) -> Zval {
                let (mut $zval, $value) = (Zval::new(), self);
                $set;
                $zval
            }
        }
    )*};
}

export! {
    () => |zval, _nothing| zval.set_null();
    bool => |zval, value| zval.set_bool(value);
    i32 => |zval, value| zval.set_long(value);
    i64 => |zval, value| zval.set_long(value);
    u64 => |zval, value| zval.set_long(i64::try_from(value).unwrap_or(i64::MAX));
    f64 => |zval, value| zval.set_double(value);
    &[u8] => |zval, value| zval.set_zend_string(ZendStr::new(value, false));
    &str => |zval, value| zval.set_zend_string(ZendStr::new(value, false));
    &String => |zval, value| zval.set_zend_string(ZendStr::new(value, false));
    &BString => |zval, value| zval.set_zend_string(ZendStr::new(value, false));
    ZBox<ZendHashTable> => |zval, value| zval.set_hashtable(value);
    &mut ZendObject => |zval, value| zval.set_object(value);
}

impl Export for ZBox<ZendObject> {
    fn export(mut self) -> Zval {
        (&mut *self).export()
    }
}

/// A counted copy, and never a reference.
impl Export for &Zval {
    fn export(self) -> Zval {
        self.dereference().shallow_clone()
    }
}

impl<T: Export> Export for Option<T> {
    fn export(self) -> Zval {
        self.map(T::export).unwrap_or_default()
    }
}

pub fn list(values: impl IntoIterator<Item = Zval>) -> Zval {
    values.into_iter().collect::<ZBox<ZendHashTable>>().export()
}

/// Keys are strings or integers.
pub fn map(entries: impl IntoIterator<Item = (impl Export, Zval)>) -> Zval {
    let mut array = ZendHashTable::new();
    for (key, value) in entries {
        // SAFETY: the array is ours alone, and counts the key and the value for itself.
        unsafe { ffi::array_set_zval_key(&raw mut *array, &key.export(), &raw const value) };
    }
    array.export()
}

/// Empty for anything but a string.
pub fn bytes(value: &Zval) -> &[u8] {
    value.zend_str().map_or(&[], ZendStr::as_bytes)
}

/// An array's keys and values; nothing for other types. The values are copies, which no PHP code can change meanwhile.
pub fn entries(array: &Zval) -> impl Iterator<Item = (Zval, Zval)> {
    let mut entries = array.array().map(ZendHashTable::iter);
    std::iter::from_fn(move || entries.as_mut()?.next_zval()).map(|(key, value)| (key, value.export()))
}

/// As in PHP's own "array given".
pub fn type_name(value: &Zval) -> String {
    // SAFETY: the name is a C string that outlives the value.
    unsafe { std::ffi::CStr::from_ptr(ffi::zend_zval_value_name(value)) }.to_string_lossy().into()
}

/// One of PHP's own constants, or null.
pub fn constant(name: &str) -> Zval {
    // SAFETY: the name is read for its length only, and the result is null or a live value.
    unsafe { ffi::zend_get_constant_str(name.as_ptr().cast(), name.len()).as_ref() }.export()
}
