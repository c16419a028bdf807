CREATE TABLE IF NOT EXISTS scheduler_inbox (
    seq BIGINT AUTO_INCREMENT PRIMARY KEY,
    exectime DOUBLE NOT NULL,
    url MEDIUMTEXT NOT NULL,
    app VARCHAR(64) NOT NULL DEFAULT 'default',
    id TEXT,
    "group" TEXT,
    error VARCHAR(255) NOT NULL DEFAULT '',
    KEY by_app (app, error, seq)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- Made last, since it shows that the rest is there.
CREATE TABLE IF NOT EXISTS scheduler_apps (
    seq INTEGER AUTO_INCREMENT PRIMARY KEY,
    name VARCHAR(64) NOT NULL UNIQUE,
    layout INTEGER NOT NULL DEFAULT 0,
    version BIGINT NOT NULL DEFAULT 0
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
