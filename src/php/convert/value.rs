//! Arguments, forms and JSON.

use crate::php::api::records;
use crate::php::zend::{Arg, Export, Result, Zval, bytes, call_function, entries, map, type_name};
use crate::timer::limits::{ACTION_BYTES, NESTING};
use crate::timer::{Key, Value, check};

/// Refuses an array that is too deep or too large before anything is made of it.
/// One may contain itself, or share its parts so that it stands for far more than it takes.
pub fn weigh(arg: Arg) -> Result<()> {
    fn spend(value: &Zval, depth: usize, left: &mut usize) -> std::result::Result<(), String> {
        *left = left.checked_sub(1 + bytes(value).len()).ok_or(check::TOO_LARGE)?;
        if value.array().is_some() && depth == NESTING {
            return Err(too_deep());
        }
        entries(value).try_for_each(|(key, value)| {
            *left = left.saturating_sub(bytes(&key).len());
            spend(&value, depth + 1, left)
        })
    }
    arg.check(spend(arg.value, 0, &mut { ACTION_BYTES }))
}

fn too_deep() -> String {
    format!("must not be nested deeper than {NESTING} levels, or contain itself")
}

/// Scalars and arrays, exactly.
pub fn import(arg: Arg) -> Result<Value> {
    weigh(arg)?;
    copy(arg)
}

fn copy(arg: Arg) -> Result<Value> {
    let value = arg.value;
    if value.is_array() {
        let key = |key: Zval| key.long().map_or_else(|| Key::String(bytes(&key).into()), Key::Int);
        let entries = entries(value).map(|(name, value)| Ok((key(name), copy(arg.part(&value))?)));
        return entries.collect::<Result<_>>().map(Value::Array);
    }
    (value.long().map(Value::Int))
        .or(value.double().map(Value::Float))
        .or(value.bool().map(Value::Bool))
        .or(value.zend_str().map(|text| Value::String(text.as_bytes().into())))
        .or(value.is_null().then_some(Value::Null))
        .ok_or_else(|| arg.invalid(format!("must hold only scalars and arrays, {} given", type_name(value))))
}

pub fn export(value: &Value) -> Result {
    Ok(match value {
        Value::Null => Zval::null(),
        Value::Bool(value) => value.export(),
        Value::Int(value) => value.export(),
        Value::Float(value) => value.export(),
        Value::String(value) => value.export(),
        Value::Array(entries) => export_array(entries)?,
        Value::Run(run) => records::run(run)?,
    })
}

pub fn export_array(entries: &[(Key, Value)]) -> Result {
    let entries = entries.iter().map(|(key, value)| Ok((key, export(value)?)));
    Ok(map(entries.collect::<Result<Vec<_>>>()?))
}

impl Export for &Key {
    fn export(self) -> Zval {
        match self {
            Key::Int(key) => key.export(),
            Key::String(key) => key.export(),
        }
    }
}

/// As `http_build_query()` writes it, whatever `arg_separator.output` is.
pub fn form(fields: Arg) -> Result<String> {
    let encoded = call_function("http_build_query", [fields.value.export(), "".export(), "&".export()])?;
    Ok(encoded.string().unwrap_or_default())
}

/// As `json_encode()` writes it, so that `JsonSerializable` and enums work.
pub fn json(arg: Arg) -> Result<String> {
    const UNESCAPED_SLASHES: i64 = 1 << 6;
    const UNESCAPED_UNICODE: i64 = 1 << 8;
    const PRESERVE_ZERO_FRACTION: i64 = 1 << 10;
    const THROW_ON_ERROR: i64 = 1 << 22;
    weigh(arg)?;
    let flags = UNESCAPED_SLASHES | UNESCAPED_UNICODE | PRESERVE_ZERO_FRACTION | THROW_ON_ERROR;
    let encoded = call_function("json_encode", [arg.value.export(), flags.export(), (NESTING as i64).export()]);
    let refuse = |cause| arg.invalid(format!("must be encodable as JSON: {cause}"));
    Ok(encoded.map_err(|error| error.reworded("JsonException", refuse))?.string().unwrap_or_default())
}

/// With objects as arrays.
pub fn decode_json(json: &str) -> Result {
    call_function("json_decode", [json.export(), true.export()])
}
