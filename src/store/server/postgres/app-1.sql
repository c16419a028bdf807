-- The embedded store's tables, and `hosts`.

CREATE TABLE {prefix}meta (seq BIGINT PRIMARY KEY, body BYTEA);

CREATE TABLE {prefix}timers (
    seq BIGINT PRIMARY KEY, id BYTEA, grp BYTEA, shelf BIGINT, lane BIGINT, due BIGINT, body BYTEA
);
CREATE INDEX ON {prefix}timers (id);
CREATE INDEX ON {prefix}timers (shelf, due, seq);
CREATE INDEX ON {prefix}timers (grp, shelf, due, seq);
CREATE INDEX ON {prefix}timers (lane, due, seq) WHERE lane IS NOT NULL;

CREATE TABLE {prefix}lanes (seq BIGINT PRIMARY KEY, hold BYTEA, due BIGINT, due_seq BIGINT, body BYTEA);
CREATE INDEX ON {prefix}lanes (hold, due, due_seq);

CREATE TABLE {prefix}timer_groups (name BYTEA PRIMARY KEY, paused SMALLINT, body BYTEA);
CREATE INDEX ON {prefix}timer_groups (paused) WHERE paused = 1;

-- Its rows last too short a time to be worth compressing.
CREATE TABLE {prefix}runs (seq BIGINT PRIMARY KEY, body BYTEA) WITH (toast_tuple_target = 8160);

CREATE TABLE {prefix}history (
    seq BIGINT PRIMARY KEY, timer BYTEA, grp BYTEA, outcome SMALLINT, finished BIGINT, bytes BIGINT, body BYTEA
);
CREATE INDEX ON {prefix}history (timer, seq);
CREATE INDEX ON {prefix}history (grp, seq);
CREATE INDEX ON {prefix}history (outcome, seq) WHERE outcome > 0;
CREATE INDEX ON {prefix}history (grp, outcome, seq) WHERE outcome > 0;

CREATE TABLE {prefix}notes (name BYTEA PRIMARY KEY, expires BIGINT, body BYTEA);

CREATE TABLE {prefix}chores (seq BIGINT PRIMARY KEY, body BYTEA);

CREATE TABLE {prefix}hosts (seq BIGINT PRIMARY KEY, seen BIGINT, body BYTEA);
