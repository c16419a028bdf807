use super::Exact;
use super::scalar::{Length, Moment, Spelling};
use crate::timer::{DAY, Key, SECOND, Value, encode, limits::LAST_TIME};
use proptest::collection::vec;
use proptest::prelude::*;

fn bytes() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![
        vec(any::<u8>(), 0..6),
        r"\$base64:?|\$float|\$?[a-zé\x00\x7f]{0,3}|0[0-9]|-0".prop_map(String::into_bytes)
    ]
}

fn value() -> impl Strategy<Value = Value> {
    let float = prop_oneof![
        prop::num::f64::ANY.prop_filter("NAN has many forms", |float| !float.is_nan()),
        Just(f64::NAN),
        Just(1.0)
    ];
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::Bool),
        any::<i64>().prop_map(Value::Int),
        float.prop_map(Value::Float),
        bytes().prop_map(|bytes| Value::String(bytes.into())),
    ];
    // PHP turns a key such as "7" into an integer.
    let text = bytes()
        .prop_filter("is a number", |key| !matches!(key[..], [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]));
    let key = prop_oneof![(-1..3i64).prop_map(Key::Int), text.prop_map(|text| Key::String(text.into()))].boxed();
    scalar.prop_recursive(3, 16, 4, move |inner| vec((key.clone(), inner), 0..4).prop_map(Value::Array))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_value_comes_back_bit_for_bit(value in value()) {
        let json = serde_json::to_string(&Exact(&value)).unwrap();
        let Exact(read): Exact = serde_json::from_str(&json).unwrap();
        prop_assert_eq!(encode(&read), encode(&value), "{}", json);
    }

    #[test]
    fn times_and_lengths_keep_their_microseconds(time in -62_135_596_800 * SECOND..=LAST_TIME, span in 0..20_000 * DAY) {
        prop_assert_eq!(Moment::read(&Moment(time).spell()).unwrap().0, time);
        prop_assert_eq!(Length::read(&Length(span).spell()).unwrap().0, span);
    }
}

#[test]
fn a_time_needs_its_offset() {
    assert_eq!(Moment::read("1970-01-01 02:00:01+02:00").unwrap().0, SECOND);
    assert_eq!(Moment::read(&Moment(LAST_TIME).spell()).unwrap().0, LAST_TIME);
    for text in ["2030-01-31T09:00:00", "2030-01-31", "2030-02-30T09:00:00Z", "03/04/2030"] {
        assert!(Moment::read(text).is_err(), "{text}");
    }
}
