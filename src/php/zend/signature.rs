//! Reads declarations as PHP writes them. They are our own constants, so a fault in one is a panic.

use super::{Export, Zval, ffi};
use std::ffi::{CString, c_char};

/// A union of built-in types and at most one class.
#[derive(Clone, Copy)]
pub struct Type {
    pub text: &'static str,
    pub mask: u32,
    pub class: Option<&'static str>,
}

impl Type {
    pub fn parse(text: &'static str) -> Self {
        let mut union = Self { text, mask: u32::from(text.starts_with('?')) << ffi::IS_NULL, class: None };
        for member in text.trim_start_matches('?').split('|') {
            union.mask |= match member {
                "" => 0,
                "null" => 1 << ffi::IS_NULL,
                "bool" => ffi::MAY_BE_BOOL,
                "int" => 1 << ffi::IS_LONG,
                "float" => 1 << ffi::IS_DOUBLE,
                "string" => 1 << ffi::IS_STRING,
                "array" => 1 << ffi::IS_ARRAY,
                "callable" => 1 << ffi::IS_CALLABLE,
                "void" => 1 << ffi::IS_VOID,
                "mixed" => ffi::MAY_BE_ANY,
                class => {
                    union.class = Some(class);
                    0
                }
            };
        }
        union
    }

    pub fn allows(&self, code: u32) -> bool {
        self.mask & (1 << code) != 0
    }

    fn arg_info(&self, flags: u32) -> ffi::zend_type {
        #[cfg(php83)]
        const NAMED: u32 = ffi::_ZEND_TYPE_LITERAL_NAME_BIT;
        #[cfg(not(php83))]
        const NAMED: u32 = ffi::_ZEND_TYPE_NAME_BIT;
        let type_mask = self.mask | flags | self.class.map_or(0, |_| NAMED);
        ffi::zend_type { ptr: self.class.map_or(std::ptr::null(), c_string).cast_mut().cast(), type_mask }
    }
}

pub struct Parameter {
    name: &'static str,
    pub kind: Type,
    default: Option<&'static str>,
    /// The default if that is a number or a bool, and otherwise null.
    pub fallback: Zval,
    pub variadic: bool,
    /// Kept out of stack traces, from PHP 8.2.
    #[cfg(php82)]
    pub sensitive: bool,
}

// SAFETY: `fallback` is a scalar, which points at nothing and is never written.
unsafe impl Sync for Parameter {}
// SAFETY: as above.
unsafe impl Send for Parameter {}

impl Parameter {
    fn parse(text: &'static str) -> Self {
        let plain = text.trim_start_matches("#[SensitiveParameter]");
        let (kind, rest) = plain.split_once('$').expect("a parameter has a name");
        let (name, default) = rest.split_once('=').map_or((rest, None), |(name, value)| (name, Some(value.trim())));
        let fallback = default.and_then(|text| {
            let number = || text.parse::<i64>().map(i64::export).or(text.parse::<f64>().map(f64::export)).ok();
            text.parse::<bool>().map(bool::export).ok().or_else(number)
        });
        Self {
            name: name.trim(),
            kind: Type::parse(kind.trim_matches([' ', '.'])),
            default,
            fallback: fallback.unwrap_or_default(),
            variadic: kind.ends_with('.'),
            #[cfg(php82)]
            sensitive: plain.len() < text.len(),
        }
    }
}

pub struct Signature {
    pub name: &'static str,
    flags: u32,
    pub parameters: Vec<Parameter>,
    pub required: u32,
    returns: Type,
}

impl Signature {
    /// `[private |static ]name(type $name = default, ...)[: type]`, with class names in full.
    pub fn parse(text: &'static str) -> Self {
        let (head, rest) = text.split_once('(').expect("a signature has parameters");
        let (parameters, returns) = rest.split_once(')').expect("a signature's parameters end");
        let (flags, name) = match head.split_once(' ') {
            Some(("private", name)) => (ffi::ZEND_ACC_PRIVATE, name),
            Some(("static", name)) => (ffi::ZEND_ACC_PUBLIC | ffi::ZEND_ACC_STATIC, name),
            _ => (ffi::ZEND_ACC_PUBLIC, head),
        };
        let parameters: Vec<_> =
            parameters.split(',').map(str::trim).filter(|text| !text.is_empty()).map(Parameter::parse).collect();
        let required = parameters.iter().filter(|parameter| parameter.default.is_none() && !parameter.variadic).count();
        let returns = Type::parse(returns.trim_matches([':', ' ']));
        Self { name, flags, required: required as u32, parameters, returns }
    }

    pub fn is_variadic(&self) -> bool {
        self.parameters.last().is_some_and(|last| last.variadic)
    }

    /// What PHP registers, less the handler. PHP keeps pointers into it for good.
    pub fn entry(&self) -> ffi::zend_function_entry {
        // The first one describes the function, with the number of required arguments in place of a name.
        let mut arg_info = vec![ffi::zend_internal_arg_info {
            name: std::ptr::without_provenance(self.required as usize),
            type_: self.returns.arg_info(0),
            default_value: std::ptr::null(),
        }];
        arg_info.extend(self.parameters.iter().map(|parameter| ffi::zend_internal_arg_info {
            name: c_string(parameter.name),
            type_: parameter.kind.arg_info(if parameter.variadic { ffi::_ZEND_IS_VARIADIC_BIT } else { 0 }),
            default_value: parameter.default.map_or(std::ptr::null(), c_string),
        }));
        let mut entry = ffi::zend_function_entry::end();
        (entry.fname, entry.flags) = (c_string(self.name), self.flags);
        (entry.num_args, entry.arg_info) = (self.parameters.len() as u32, arg_info.leak().as_ptr());
        entry
    }
}

/// It is never freed.
pub fn c_string(text: &str) -> *const c_char {
    CString::new(text).expect("declarations hold no NUL").into_raw()
}
