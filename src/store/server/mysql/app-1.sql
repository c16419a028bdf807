-- The embedded store's tables, and `hosts`. Each index is named after the column that a query picks it by.

CREATE TABLE IF NOT EXISTS {prefix}meta (seq BIGINT PRIMARY KEY, body MEDIUMBLOB) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS {prefix}timers (
    seq BIGINT PRIMARY KEY, id VARBINARY(255), grp VARBINARY(255), shelf BIGINT, lane BIGINT, due BIGINT,
    body MEDIUMBLOB,
    KEY by_id (id), KEY by_shelf (shelf, due, seq), KEY by_grp (grp, shelf, due, seq), KEY by_lane (lane, due, seq)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS {prefix}lanes (
    seq BIGINT PRIMARY KEY, hold VARBINARY(512), due BIGINT, due_seq BIGINT, body MEDIUMBLOB,
    KEY by_hold (hold, due, due_seq)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS {prefix}timer_groups (
    name VARBINARY(255) PRIMARY KEY, paused TINYINT, body MEDIUMBLOB, KEY by_paused (paused)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS {prefix}runs (seq BIGINT PRIMARY KEY, body MEDIUMBLOB) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS {prefix}history (
    seq BIGINT PRIMARY KEY, timer VARBINARY(255), grp VARBINARY(255), outcome TINYINT, finished BIGINT, bytes BIGINT,
    body MEDIUMBLOB,
    KEY by_timer (timer, seq), KEY by_grp (grp, seq), KEY by_outcome (outcome, seq)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS {prefix}notes (name VARBINARY(255) PRIMARY KEY, expires BIGINT, body MEDIUMBLOB) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS {prefix}chores (seq BIGINT PRIMARY KEY, body MEDIUMBLOB) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS {prefix}hosts (seq BIGINT PRIMARY KEY, seen BIGINT, body BLOB) ENGINE = InnoDB;
