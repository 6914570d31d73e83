#!/bin/bash
# Attached hypertables.  This fails if TimescaleDB is missing.
. test/tap.bash
read -ra as_server <<<"$WETE_AS_SERVER"

control() {
	"${as_server[@]}" "$WETE_SERVER_BIN/pg_ctl" "$1" -s -w -D "$WETE_CLUSTER/timescale" -l "$WETE_CLUSTER/timescale.log" \
		-o "-p 5463 -k $PGHOST -c listen_addresses= -c fsync=off -c shared_preload_libraries=timescaledb" \
		-o '-c timescaledb.telemetry_level=off -c timescaledb.max_background_workers=0'
}
"${as_server[@]}" "$WETE_SERVER_BIN/initdb" -D "$WETE_CLUSTER/timescale" -U postgres -A trust -E UTF8 --no-locale --no-sync >/dev/null
control start
export PGDATABASE=postgres PGPORT=5463 PGOPTIONS='-c client_min_messages=error'
is "$(sql -c 'CREATE EXTENSION timescaledb' -f test/fixtures.sql -c '\echo installed')" installed "TimescaleDB is there"

sql >/dev/null <<'END'
CREATE TABLE events (id int, at timestamptz, body text, PRIMARY KEY (id, at));
CREATE TABLE converted (LIKE events INCLUDING ALL);
SELECT create_hypertable('events', 'at');
CREATE VIEW dated AS SELECT id, timestamptz '2020-01-01' + id * interval '6 hours', body FROM notes;
END

# state TABLE prints its tagging, any problem, its tags, and those that are right.
state() {
	sql -c "SELECT tagging, problem, (SELECT count(*) FROM $1_tags),
				   (SELECT count(*) FROM $1 JOIN $1_tags USING (id, at) WHERE topic = wete_topic(wete_current_model('$1'), body))
			FROM wete_attachments WHERE relation = '$1'::regclass"
}
sql -c "CALL wete_attach('events', 'body', 3, at => 'at')" -c 'INSERT INTO events TABLE dated' -c "CALL wete_refresh('events')"
is "$(state events)" 'manual||300|300' "a hypertable is tagged manually, even if it was empty"
sql -c "SELECT drop_chunks('events', timestamptz '2020-01-16')" -c "CALL wete_sync('events')" >/dev/null
is "$(state events)" 'manual||241|241' "a sync follows its dropped chunks"

sql -c 'INSERT INTO converted TABLE dated' -c "CALL wete_attach('converted', 'body', 3)" \
	-c "SELECT create_hypertable('converted', 'at', migrate_data => true)" -c "INSERT INTO converted VALUES (0, now(), 'pawn')" >/dev/null
matches "$(state converted)" '^trigger\|TimescaleDB.*manual.*\|300\|300$' "a table that becomes one keeps its tags, and has a problem"
sql -c "CALL wete_attach('converted', 'body')"
is "$(state converted)" 'manual||301|301' "which attaching again mends"
control stop
