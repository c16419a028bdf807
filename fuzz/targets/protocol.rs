//! Any frame is refused, or is a message that is written back as it was understood.

#![no_main]

use scheduler_fuzz::protocol::{Change, Greeting, Hello, Reply, Request, frame};
use serde::{Serialize, de::DeserializeOwned};

fn check<T: Serialize + DeserializeOwned>(bytes: &[u8]) {
    let written = |message: T| {
        let mut bytes = Vec::new();
        frame::write(&mut bytes, &message);
        bytes
    };
    if let Ok(first) = frame::read(bytes).map(written) {
        assert_eq!(frame::size(&first).unwrap(), Some(first.len()));
        assert_eq!(written(frame::read(&first).unwrap()), first);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = frame::size(bytes);
    for check in [check::<Hello>, check::<Greeting>, check::<Request>, check::<Reply>, check::<Vec<Change>>] {
        check(bytes);
    }
});
