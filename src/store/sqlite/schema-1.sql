-- Each `body` is the whole record in postcard, and its CRC-32. The other columns repeat what is searched by.

CREATE TABLE meta (seq INTEGER PRIMARY KEY, body BLOB);

-- `lane` is null for a timer that time alone will not start.
CREATE TABLE timers (seq INTEGER PRIMARY KEY, id BLOB, grp BLOB, shelf INTEGER, lane INTEGER, due INTEGER, body BLOB);
CREATE UNIQUE INDEX timers_by_id ON timers (id);
CREATE INDEX timers_by_due ON timers (shelf, due);
CREATE INDEX timers_by_group ON timers (grp, shelf, due);
CREATE INDEX timers_by_lane ON timers (lane, due) WHERE lane IS NOT NULL;

CREATE TABLE lanes (seq INTEGER PRIMARY KEY, hold BLOB, due INTEGER, due_seq INTEGER, body BLOB);
CREATE INDEX lanes_by_hold ON lanes (hold, due, due_seq);

-- `paused` is set only while the group has timers.
CREATE TABLE timer_groups (name BLOB PRIMARY KEY, paused INTEGER, body BLOB) WITHOUT ROWID;
CREATE INDEX timer_groups_paused ON timer_groups (paused) WHERE paused = 1;

-- Each row holds the runs in progress whose keys, divided by 32, give its `seq`.
CREATE TABLE runs (seq INTEGER PRIMARY KEY, body BLOB);

CREATE TABLE history (
    seq INTEGER PRIMARY KEY, timer BLOB, grp BLOB, outcome INTEGER, finished INTEGER, bytes INTEGER, body BLOB
);
CREATE INDEX history_by_timer ON history (timer);
CREATE INDEX history_by_group ON history (grp);
CREATE INDEX history_by_outcome ON history (outcome) WHERE outcome > 0;
CREATE INDEX history_by_group_outcome ON history (grp, outcome) WHERE outcome > 0;

CREATE TABLE notes (name BLOB PRIMARY KEY, expires INTEGER, body BLOB);

CREATE TABLE chores (seq INTEGER PRIMARY KEY, body BLOB);

-- Where the journal goes on from what these tables hold.
CREATE TABLE journal (half INTEGER, chain INTEGER);
INSERT INTO journal VALUES (0, random() & 0xffffffff);
