//! Functions and methods: checks a call against the signature, and hands it to Rust.

use super::signature::{Parameter, Signature};
use super::{Error, Export, Result, Zval, bytes, class::find, ffi, guarded, type_name};
use ext_php_rs::zend::{ExecuteData, ce};
use std::ffi::CStr;
use std::ptr::null_mut;
use std::sync::OnceLock;

/// `function!("name(int $count = 1): bool", body)`. The signature may be in several pieces.
macro_rules! function {
    ($signature:expr, $body:expr $(,)?) => {{
        use $crate::php::zend::{Function, Zval, ffi};
        static FUNCTION: Function = Function::new($signature, $body, entry);
        unsafe extern "C" fn entry(call: *mut ffi::zend_execute_data, result: *mut Zval) {
            // SAFETY: PHP passes the frame of this call, and a null for its result.
            unsafe { FUNCTION.invoke(&*call, &mut *result) }
        }
        &FUNCTION
    }};
}
pub(crate) use function;

type Entry = unsafe extern "C" fn(*mut ExecuteData, *mut Zval);

pub struct Function {
    text: &'static str,
    signature: OnceLock<Signature>,
    body: fn(&Frame) -> Result,
    entry: Entry,
}

impl Function {
    pub const fn new(text: &'static str, body: fn(&Frame) -> Result, entry: Entry) -> Self {
        Self { text, signature: OnceLock::new(), body, entry }
    }

    pub(super) fn signature(&self) -> &Signature {
        self.signature.get_or_init(|| Signature::parse(self.text))
    }

    pub fn invoke(&self, call: &ExecuteData, result: &mut Zval) {
        let frame = Frame { call, signature: self.signature() };
        match guarded(|| frame.check().and_then(|()| (self.body)(&frame))).flatten() {
            Ok(value) => *result = value,
            Err(error) => error.raise(),
        }
    }
}

/// The table that a module or class registers. It is never freed.
pub fn function_table<'a>(functions: impl IntoIterator<Item = &'a &'a Function>) -> *const ffi::zend_function_entry {
    let entries = functions
        .into_iter()
        .map(|function| ffi::zend_function_entry { handler: Some(function.entry), ..function.signature().entry() });
    entries.chain([ffi::zend_function_entry::end()]).collect::<Vec<_>>().leak().as_ptr()
}

/// A call whose arguments have the declared types.
pub struct Frame<'a> {
    call: &'a ExecuteData,
    signature: &'a Signature,
}

impl<'a> Frame<'a> {
    /// The first N. One that was left out has its default if that is a number or a bool, and is otherwise null.
    pub fn args<const N: usize>(&self) -> [Arg<'a>; N] {
        std::array::from_fn(|index| self.arg(index as u32))
    }

    /// Those that were passed, from `first` on.
    pub fn rest(&self, first: u32) -> impl Iterator<Item = Arg<'a>> {
        (first..self.count()).map(|index| self.arg(index))
    }

    pub fn this(&self) -> &'a Zval {
        &self.call.This
    }

    pub fn is_result_used(&self) -> bool {
        // SAFETY: a frame of PHP code is at the instruction that made this call.
        self.caller().is_none_or(|caller| unsafe { (*caller.opline).result_type } != ffi::IS_UNUSED)
    }

    fn count(&self) -> u32 {
        // SAFETY: that is where a frame keeps it.
        unsafe { self.call.This.u2.num_args }
    }

    /// `None` when a built-in function made the call.
    fn caller(&self) -> Option<&'a ExecuteData> {
        // SAFETY: every kind of function begins with its type.
        let is_code =
            |function: &ffi::zend_function| u32::from(unsafe { function.type_ }) != ffi::ZEND_INTERNAL_FUNCTION;
        self.call.previous().filter(|caller| caller.function().is_some_and(is_code))
    }

    fn passed(&self, index: u32) -> Option<&'a mut Zval> {
        // SAFETY: the frame has `count` arguments. Only `check` writes to them, before anything else reads them.
        (index < self.count()).then(|| unsafe { self.call.zend_call_arg(index as usize) })?
    }

    fn parameter(&self, index: u32) -> &'a Parameter {
        &self.signature.parameters[(index as usize).min(self.signature.parameters.len() - 1)]
    }

    fn arg(&self, index: u32) -> Arg<'a> {
        Arg { value: self.passed(index).map_or(&self.parameter(index).fallback, |value| value), position: index + 1 }
    }

    fn check(&self) -> Result<()> {
        let most = if self.signature.is_variadic() { u32::MAX } else { self.signature.parameters.len() as u32 };
        // SAFETY: both errors describe the running call, whose flags are in `This`.
        unsafe {
            if !(self.signature.required..=most).contains(&self.count()) {
                ffi::zend_wrong_parameters_count_error(self.signature.required, most);
                return Err(Error::Thrown);
            }
            if self.call.This.u1.type_info & ffi::ZEND_CALL_HAS_EXTRA_NAMED_PARAMS != 0 {
                ffi::zend_unexpected_extra_named_error();
                return Err(Error::Thrown);
            }
        }
        (0..self.count()).try_for_each(|index| self.coerce(index))
    }

    fn coerce(&self, index: u32) -> Result<()> {
        let (kind, Some(value)) = (&self.parameter(index).kind, self.passed(index)) else { return Ok(()) };
        let refusal = |message| Err(Error::argument(ce::type_error(), index + 1, message));
        // SAFETY: every value has its type there.
        if kind.allows(unsafe { value.u1.v.type_ }.into())
            || value.object().is_some_and(|object| kind.class.and_then(find).is_some_and(|of| object.instance_of(of)))
        {
            return Ok(());
        }
        if kind.allows(ffi::IS_CALLABLE) {
            return why_not_callable(value)?.map_or(Ok(()), |why| refusal(format!("must be a valid callback, {why}")));
        }
        // SAFETY: every kind of function has these flags.
        let flags = self.caller().and_then(ExecuteData::function).map_or(0, |caller| unsafe { caller.common.fn_flags });
        let strict = flags & ffi::ZEND_ACC_STRICT_TYPES != 0;
        // SAFETY: the argument is this frame's own, and may be converted in place.
        if guarded(|| unsafe { ffi::zend_verify_scalar_type_hint(kind.mask, value, strict, false) })? {
            return Ok(());
        }
        let given = type_name(value);
        let stored = kind.class == Some("Scheduler\\Action") || kind.text == "array|string";
        let hint = if stored && given == "Closure" { CLOSURE_HINT } else { "" };
        refusal(format!("must be of type {}, {given} given{hint}", kind.text))
    }
}

const CLOSURE_HINT: &str = "; a closure cannot be stored, so name a function or method with Scheduler\\Call, \
                            or run the closure in this process with Scheduler\\Loop";

fn why_not_callable(value: &mut Zval) -> Result<Option<String>> {
    // SAFETY: the outputs are optional, and the reason is a C string that is ours to free.
    guarded(|| unsafe {
        let mut reason = null_mut();
        let callable = ffi::zend_is_callable_ex(value, null_mut(), 0, null_mut(), null_mut(), &raw mut reason);
        let text = (!reason.is_null()).then(|| {
            let text = CStr::from_ptr(reason).to_string_lossy().into_owned();
            ext_php_rs::alloc::efree(reason.cast());
            text
        });
        (!callable).then(|| text.unwrap_or_default())
    })
}

/// A value, and the argument to blame for it.
#[derive(Clone, Copy)]
pub struct Arg<'a> {
    pub value: &'a Zval,
    position: u32,
}

impl<'a> Arg<'a> {
    /// `None` for null.
    pub fn given(self) -> Option<Self> {
        (!self.value.is_null()).then_some(self)
    }

    /// Converts it unless it is null.
    pub fn optional<T>(self, convert: impl FnOnce(Self) -> Result<T>) -> Result<Option<T>> {
        self.given().map(convert).transpose()
    }

    /// Something that this argument holds.
    pub fn part(self, value: &Zval) -> Arg<'_> {
        Arg { value, position: self.position }
    }

    pub fn bytes(self) -> &'a [u8] {
        bytes(self.value)
    }

    /// A string, number or `Stringable` from inside an array, as text.
    pub fn text(self) -> Result<Option<bstr::BString>> {
        let mut text = self.value.export();
        // SAFETY: the copy is ours to convert.
        let convert = || unsafe { ffi::zend_verify_scalar_type_hint(1 << ffi::IS_STRING, &raw mut text, false, false) };
        let converted = self.value.is_string() || (!self.value.is_bool() && guarded(convert)?);
        Ok(converted.then(|| bytes(&text).into()))
    }

    /// A `ValueError`.
    pub fn invalid(self, message: impl Into<String>) -> Error {
        Error::argument(ce::value_error(), self.position, message)
    }

    pub fn mistyped(self, message: impl Into<String>) -> Error {
        Error::argument(ce::type_error(), self.position, message)
    }

    pub fn check<T>(self, checked: std::result::Result<T, impl Into<String>>) -> Result<T> {
        checked.map_err(|message| self.invalid(message))
    }
}
