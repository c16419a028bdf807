use super::journal::HALF;
use crate::store::{Cell, Note, Store};
use crate::timer::{SECOND, encode};
use std::fs;
use std::os::unix::fs::FileExt;
use std::path::Path;
use tempfile::{TempDir, tempdir};

fn note(number: u64) -> Note {
    Note::Receipt { client: number }
}

fn commit(store: &mut Store, number: u64, bytes: usize) {
    store.database().begin(0).unwrap();
    store.put_note(note(number), 0, encode(&bstr::BString::from(vec![7; bytes]))).unwrap();
    store.database().commit(false).unwrap();
}

fn stored(store: &mut Store) -> Vec<u64> {
    store.database().begin(0).unwrap();
    (0..100).filter(|number| store.count_notes([note(*number)].into_iter()).unwrap() == 1).collect()
}

fn settle(store: &mut Store) {
    while store.database().tidy(SECOND).is_some() {
        std::thread::yield_now();
    }
}

/// The files as a crash would leave them.
fn snapshot(folder: &Path) -> TempDir {
    let copy = tempdir().unwrap();
    for name in super::FILES {
        fs::copy(folder.join(name), copy.path().join(name)).unwrap();
    }
    copy
}

fn opened() -> (TempDir, Store) {
    let folder = tempdir().unwrap();
    let store = Store::embedded(folder.path()).unwrap();
    (folder, store)
}

fn refusal(folder: &Path) -> String {
    let before = fs::read(folder.join("timers.db")).unwrap();
    let message = Store::embedded(folder).err().unwrap().to_string();
    assert_eq!(fs::read(folder.join("timers.db")).unwrap(), before);
    assert!(message.contains("timers.db"));
    message
}

#[test]
fn every_commit_outlasts_a_crash_wherever_the_journal_stands() {
    let (folder, mut store) = opened();
    for (number, bytes) in [10, HALF / 3, HALF / 3, HALF / 3, 10, 2 * HALF, 10, 10, 10, 10].into_iter().enumerate() {
        commit(&mut store, number as u64, bytes);
        if number % 4 == 3 {
            settle(&mut store);
        }
        let mut recovered = Store::embedded(snapshot(folder.path()).path()).unwrap();
        assert_eq!(stored(&mut recovered), Vec::from_iter(0..=number as u64));
    }
}

#[test]
fn a_rollback_takes_back_one_tick_only() {
    let (_folder, mut store) = opened();
    commit(&mut store, 1, 10);
    store.database().begin(0).unwrap();
    store.delete_note(note(1)).unwrap();
    store.put_note(note(2), 0, Vec::new()).unwrap();
    store.database().rollback();
    commit(&mut store, 3, 10);
    assert_eq!(stored(&mut store), [1, 3]);
}

#[test]
fn nothing_after_a_torn_record_comes_back() {
    let (folder, mut store) = opened();
    (1..=3).for_each(|number| commit(&mut store, number, 1000));
    let torn = snapshot(folder.path());
    fs::File::options().write(true).open(torn.path().join("journal")).unwrap().write_all_at(&[0; 100], 1500).unwrap();
    let mut recovered = Store::embedded(torn.path()).unwrap();
    // It is as long as the torn one, so the old third record follows it exactly.
    commit(&mut recovered, 4, 1000);
    assert_eq!(stored(&mut Store::embedded(snapshot(torn.path()).path()).unwrap()), [1, 4]);
}

#[test]
fn the_journal_makes_up_for_a_sqlite_commit_that_a_power_cut_took() {
    let (folder, mut store) = opened();
    commit(&mut store, 1, 10);
    let cut = snapshot(folder.path());
    settle(&mut store);
    commit(&mut store, 2, 10);
    fs::copy(folder.path().join("journal"), cut.path().join("journal")).unwrap();
    let mut recovered = Store::embedded(cut.path()).unwrap();
    commit(&mut recovered, 3, 10);
    assert_eq!(stored(&mut Store::embedded(snapshot(cut.path()).path()).unwrap()), [1, 2, 3]);
}

#[test]
fn after_a_clean_close_the_database_alone_has_everything() {
    let (folder, mut store) = opened();
    commit(&mut store, 1, 10);
    drop(store);
    fs::remove_file(folder.path().join("journal")).unwrap();
    assert_eq!(stored(&mut Store::embedded(folder.path()).unwrap()), [1]);
}

#[test]
fn a_damaged_or_newer_store_is_refused_and_left_as_it_is() {
    let (folder, store) = opened();
    drop(store);
    let path = folder.path().join("timers.db");
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 999).unwrap();
    assert!(refusal(folder.path()).contains("newer version"));
    for content in [vec![0xA5; 8192], Vec::new()] {
        fs::write(&path, content).unwrap();
        assert!(refusal(folder.path()).contains("is damaged"));
    }
}

#[test]
fn what_sqlite_has_no_room_for_waits_in_the_journal() {
    let (_folder, mut store) = opened();
    let limit =
        |store: &mut Store, pages: i64| store.database().query(&format!("PRAGMA max_page_count = {pages}"), &[]);
    assert!(matches!(limit(&mut store, 1).unwrap()[0][0], Cell::Int(2..)));
    commit(&mut store, 1, 100_000);
    store.database().tidy(SECOND);
    assert!(store.database().shortage().unwrap().contains("full"));

    limit(&mut store, 1 << 20).unwrap();
    store.database().tidy(2 * SECOND);
    assert_eq!((stored(&mut store), store.database().shortage()), (vec![1], None));
}
