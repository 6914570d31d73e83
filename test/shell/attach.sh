#!/bin/bash
# An attached table beside other connections, and through a cancel, a crash and a dump.
. test/tap.bash

createdb attached
export PGDATABASE=attached PGOPTIONS='-c client_min_messages=warning -c jit=off'
sql <<'END'
CREATE ROLE desk LOGIN;
CREATE SCHEMA desk AUTHORIZATION desk;
GRANT SELECT ON notes TO desk;
SET ROLE desk;
CREATE TABLE tickets (id bigint PRIMARY KEY, body text);
INSERT INTO tickets SELECT 300 * copy + id, body FROM notes, generate_series(0, 9) copy;
CREATE SEQUENCE numbers START 100000;
CREATE TABLE written (id bigint);
CALL wete_attach('tickets', 'body', 3);
CREATE VIEW wrong AS
SELECT count(*) FROM (SELECT id, wete_topic(model, body) AS topic, wete_fit(model, body) AS fit
					  FROM tickets, (SELECT model FROM tickets_models ORDER BY version DESC LIMIT 1) newest) r
FULL JOIN tickets_tags t USING (id) WHERE r.topic IS DISTINCT FROM t.topic OR abs(r.fit - t.fit) > 0.021;
END
export PGUSER=desk
is "$(sql -c 'TABLE wrong')" 0 "an ordinary owner attaches a table"

# refresh N trains N topics afresh, so every tag changes.
refresh() {
	sql -c "CALL wete_refresh('tickets', topics => $1)"
}
is_waiting="SELECT count(*) = 1 FROM wete_progress WHERE phase LIKE 'waiting%'"

hold "INSERT INTO tickets VALUES (0, 'pawn tulip fare rook')"
refresh 2 &
refreshing=$!
await "$is_waiting"
matches "$(refresh 5)" 'ERROR: .*HINT' "a second refresh is refused"
is "$(sql -c "INSERT INTO tickets VALUES (-1, 'rook') RETURNING id")" -1 "a waiting refresh blocks no writer"
release
wait $refreshing
is "$(sql -c 'TABLE wrong')" 0 "rows of an older transaction get the new tags"

# Each connection writes to keys of its own, so that they cannot deadlock with each other.
cat >"$scratch/write.sql" <<'END'
\set key 8 * random(0, 370) + :client_id
\set note random(1, 300)
WITH new AS (INSERT INTO tickets SELECT nextval('numbers'), body FROM notes WHERE id = :note RETURNING id) INSERT INTO written TABLE new;
INSERT INTO tickets SELECT :key, body FROM notes WHERE id = :note ON CONFLICT (id) DO UPDATE SET body = excluded.body;
DELETE FROM tickets WHERE id = :key + 8;
END
write() {
	pgbench -n -c 8 --rate 300 "$@" -f "$scratch/write.sql" >"$scratch/writers" 2>&1 &
	writers=$!
}

# stall N starts a refresh, which cannot get past a tag that is locked.
stall() {
	hold "SELECT FROM tickets_tags WHERE id = 2999 FOR UPDATE"
	refresh "$1" >"$scratch/refresh" &
	refreshing=$!
	await "SELECT count(*) = 1 FROM wete_progress WHERE phase LIKE 'tagging%' AND done > 0 AND pg_blocking_pids(pid) <> '{}'"
}

write -t 100
stall 3
sql -c "SELECT pg_cancel_backend(pid) FROM wete_progress" >/dev/null
wait $refreshing
release
matches "$(<"$scratch/refresh")" 'canceling statement' "a refresh can be cancelled"
matches "$(sql -c 'SELECT problem FROM wete_attachments')" 'not finished' "which is a problem"
refresh 3
is "$(sql -c "SELECT max(version) FROM tickets_models")" 3 "the same call resumes it"
wait $writers
matches "$(<"$scratch/writers")" 'processed: 800/800' "no write fails beside it"
is "$(sql -c 'TABLE wrong')" 0 "and every tag is right"

write -T 60
stall 4
pid=$COPROC_PID
kill -KILL "$(sql -c "SELECT pid FROM wete_progress")"
wait $refreshing $writers
echo '\q' >&"${COPROC[1]}"
wait "$pid"
await "SELECT true"
: >"$WETE_CLUSTER/server.log" # or later tests would take this crash for their own
refresh 4
is "$(sql -c 'TABLE wrong')" 0 "every tag is right after a crash"
is "$(sql -c "SELECT count(*) FROM written LEFT JOIN tickets t USING (id) WHERE t.id IS NULL")" 0 "and no write is lost"

sql -c 'ALTER TABLE tickets RENAME body TO story'
PGUSER=postgres createdb -T template0 attached_again
PGUSER=postgres pg_dump | PGUSER=postgres sql -d attached_again -v ON_ERROR_STOP=1 >/dev/null
is "$(sql -d attached_again <<'END'
INSERT INTO tickets VALUES (-2, 'tulip');
SELECT *, (SELECT count(problem) FROM wete_attachments) FROM wrong;
CALL wete_refresh('tickets', topics => 3);
SELECT * FROM wrong, (SELECT version FROM wete_attachments) newest;
END
)" $'0|0\n0|5' "the arrangement survives a rename and a dump"

PGUSER=postgres pg_dump -t desk.tickets >"$scratch/alone.sql"
sql -c 'DROP TABLE tickets CASCADE' -f "$scratch/alone.sql" >/dev/null
matches "$(sql -c 'SELECT problem FROM wete_attachments')" 'restore of the table alone' "a restore of the table alone is a problem"
