//! Each line of a crontab is refused or understood, and no two jobs share an id.

#![no_main]

use bstr::ByteSlice;
use scheduler_fuzz::cli::crontab::jobs::Reader;
use scheduler_fuzz::sys::user::{self, User};
use scheduler_fuzz::timer::Zone;
use scheduler_fuzz::{NoPhp, view};
use std::collections::HashSet;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for names_users in [false, true] {
        let user = User::with_uid(user::own_uid());
        let mut reader = Reader::new(&NoPhp, user, names_users, "crontab".into(), Zone::Named("UTC".into()));
        let mut ids = HashSet::new();
        for job in bytes.lines().filter_map(|line| reader.read(line).ok().flatten()) {
            assert!(!view::schedule(&job.spec).contains(char::is_control));
            assert!(ids.insert(job.spec.id));
        }
    }
});
