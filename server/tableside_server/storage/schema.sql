-- The tables of both databases. In PostgreSQL, INTEGER is read as BIGINT and BLOB as BYTEA.

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    -- Linking can make several players one person. They then share this: the id of one of them.
    person INTEGER,
    recovery_hash BLOB UNIQUE
);
CREATE INDEX players_by_person ON players (person) WHERE person IS NOT NULL;

-- Each token is a device of one player.
CREATE TABLE devices (
    token_hash BLOB PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    details BLOB
);
CREATE INDEX devices_by_player ON devices (player);

-- The reply to each request that had `once`.
CREATE TABLE receipts (
    player INTEGER NOT NULL,
    key BLOB NOT NULL,
    expires_at INTEGER NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (player, key)
);
CREATE INDEX receipts_by_age ON receipts (expires_at);

-- A table keeps the pack it began with. Most share one, so each is stored once.
CREATE TABLE IF NOT EXISTS packs (
    digest BLOB PRIMARY KEY,
    body BLOB NOT NULL
);

CREATE TABLE nights (
    id INTEGER PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    version INTEGER NOT NULL,
    changed_at INTEGER NOT NULL,
    record BLOB NOT NULL
);

-- It is for finding a player's nights. Each night's record has its guests.
CREATE TABLE guests (
    night INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player, night)
);

-- What a move in mid-game leaves alone.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    pack BLOB NOT NULL REFERENCES packs,
    night INTEGER REFERENCES nights ON DELETE SET NULL,
    in_lobby INTEGER NOT NULL DEFAULT 0,
    -- An operator has asked for it to be closed.
    closing INTEGER NOT NULL DEFAULT 0,
    slow INTEGER NOT NULL DEFAULT 0,
    listing BLOB,
    status TEXT,
    record BLOB,
    -- What its night shows of it. A move rewrites this if it changes the round or a score.
    glance BLOB
);
CREATE INDEX lobby ON tables (id) WHERE in_lobby = 1;
CREATE INDEX closing ON tables (id) WHERE closing = 1;
CREATE INDEX expiring ON tables (status) WHERE status != 'playing';
CREATE INDEX tables_by_night ON tables (night) WHERE night IS NOT NULL;

-- What every move rewrites.
CREATE TABLE positions (
    table_id INTEGER NOT NULL PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    -- The node that may write to the table. A lone server is 0.
    owner INTEGER NOT NULL DEFAULT 0,
    awake INTEGER NOT NULL,
    changed_at INTEGER NOT NULL,
    progress BLOB,
    state BLOB,
    -- A slow table sleeps until then.
    due_at INTEGER
);
CREATE INDEX awake ON positions (owner) WHERE awake = 1;
CREATE INDEX sleeping ON positions (due_at) WHERE due_at IS NOT NULL;

-- The states that undo can return to. `progress` says how many still count.
CREATE TABLE undo_states (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    depth INTEGER NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (table_id, depth)
);

-- The state that a take-back of each seat's last turn would return to.
CREATE TABLE turn_starts (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (table_id, seat)
);

CREATE TABLE IF NOT EXISTS journal (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    entry BLOB NOT NULL,
    PRIMARY KEY (table_id, seq)
);

CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- When the game ended, or 0.
    finished INTEGER NOT NULL DEFAULT 0,
    seen_seq INTEGER,
    seen_chat INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (table_id, player)
);
CREATE INDEX seats_by_player ON seats (player, finished);

CREATE TABLE chat (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    line BLOB NOT NULL,
    PRIMARY KEY (table_id, number)
);

-- What a table's owner has been asked to do there, by the operator or by another node.
CREATE TABLE errands (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    body BLOB NOT NULL
);

-- When no server ran while slow tables had clocks. The row with no end says when one last ran.
CREATE TABLE outages (
    began_at INTEGER NOT NULL,
    ended_at INTEGER
);

CREATE TABLE device_codes (
    code_hash BLOB PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
);
CREATE INDEX device_codes_by_player ON device_codes (player);

-- A person's webhook, or a device's Web Push subscription.
CREATE TABLE subscriptions (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- A webhook has neither of these two. The second is a hash.
    device BLOB UNIQUE REFERENCES devices (token_hash) ON DELETE CASCADE,
    endpoint BLOB UNIQUE,
    host TEXT NOT NULL,
    body BLOB NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    ready_at INTEGER NOT NULL DEFAULT 0,
    leased_until INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX subscriptions_by_player ON subscriptions (player);

-- What has yet to be sent. A newer notification replaces an older one of the same topic.
CREATE TABLE notifications (
    subscription INTEGER NOT NULL REFERENCES subscriptions ON DELETE CASCADE,
    topic TEXT NOT NULL,
    seq INTEGER NOT NULL,
    made_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (subscription, topic)
);

-- The outside bots that are on offer just now. A backup leaves them out.
CREATE TABLE programs (
    name TEXT PRIMARY KEY,
    player INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    body BLOB NOT NULL
);

CREATE TABLE server_keys (
    name TEXT PRIMARY KEY,
    body BLOB NOT NULL
);

-- It has one row: when a lone server was last known to be up. Clocks are given back the time since.
CREATE TABLE IF NOT EXISTS alive (time INTEGER);
INSERT INTO alive SELECT CAST(NULL AS INTEGER) WHERE NOT EXISTS (SELECT 1 FROM alive);
