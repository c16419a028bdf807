//! PHP's values as JSON, exactly. What JSON has no form for goes under a key that starts with `$`.

use crate::timer::{Key, Value};
use base64::prelude::{BASE64_STANDARD, Engine};
use bstr::{BString, ByteSlice};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::borrow::Borrow;
use std::fmt;

const BYTES: &str = "$base64";
const FLOAT: &str = "$float";
/// Before a key that is not UTF-8, or that starts with `$` itself.
const KEY: &str = "$base64:";

pub struct Exact<V = Value>(pub V);

pub fn serialize_bytes<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    match bytes.to_str() {
        Ok(text) => serializer.serialize_str(text),
        Err(_) => serializer.collect_map([(BYTES, BASE64_STANDARD.encode(bytes))]),
    }
}

impl<V: Borrow<Value>> Serialize for Exact<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.borrow() {
            Value::Null => serializer.serialize_unit(),
            Value::Bool(value) => serializer.serialize_bool(*value),
            Value::Int(number) => serializer.serialize_i64(*number),
            Value::Float(number) if number.is_finite() => serializer.serialize_f64(*number),
            Value::Float(number) => serializer.collect_map([(FLOAT, number.to_string().to_uppercase())]),
            Value::String(bytes) => serialize_bytes(bytes, serializer),
            Value::Array(items) if (0..).zip(items).all(|(index, (key, _))| *key == Key::Int(index)) => {
                serializer.collect_seq(items.iter().map(|(_, value)| Exact(value)))
            }
            Value::Array(items) => serializer.collect_map(items.iter().map(|(key, value)| (spell(key), Exact(value)))),
            Value::Run(_) => Err(serde::ser::Error::custom("a run can only be a call's last argument")),
        }
    }
}

fn spell(key: &Key) -> String {
    match key {
        Key::Int(number) => number.to_string(),
        Key::String(bytes) => match bytes.to_str() {
            Ok(text) if !text.starts_with('$') => text.into(),
            _ => format!("{KEY}{}", BASE64_STANDARD.encode(bytes)),
        },
    }
}

impl<'de> Deserialize<'de> for Exact {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Reader).map(Exact)
    }
}

struct Reader;

impl<'de> Visitor<'de> for Reader {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Bool(value))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Int(number))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Value, E> {
        number.try_into().map(Value::Int).map_err(|_| E::custom(format!("{number} is too large for PHP's integers")))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Float(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::String(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(Exact(value)) = source.next_element()? {
            items.push((Key::Int(items.len() as i64), value));
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(key) = source.next_key::<String>()? {
            if key == BYTES || key == FLOAT {
                let text: String = source.next_value()?;
                if !items.is_empty() || source.next_key::<String>()?.is_some() {
                    return Err(Error::custom(format!("{key} must be alone in its object")));
                }
                return if key == BYTES {
                    decode(&text).map(Value::String)
                } else {
                    text.parse().map(Value::Float).map_err(Error::custom)
                };
            }
            let key = match (key.strip_prefix(KEY), key.parse::<i64>()) {
                (Some(encoded), _) => Key::String(decode(encoded)?),
                // As in PHP, where "7" and 7 are one key.
                (_, Ok(number)) if number.to_string() == key => Key::Int(number),
                _ => Key::String(key.into()),
            };
            items.push((key, source.next_value::<Exact>()?.0));
        }
        Ok(Value::Array(items))
    }
}

fn decode<E: Error>(text: &str) -> Result<BString, E> {
    BASE64_STANDARD.decode(text).map(BString::from).map_err(|_| E::custom("expected base64"))
}
