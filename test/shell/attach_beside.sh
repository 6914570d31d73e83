#!/bin/bash
# Attaching waits as other DDL does, and an attached table holds up no write that a plain one would take.
. test/tap.bash

createdb beside
export PGDATABASE=beside PGOPTIONS='-c client_min_messages=warning -c jit=off'
sql <<'SQL'
CREATE PROCEDURE fill(name text, definition text) LANGUAGE plpgsql AS $$ BEGIN
	EXECUTE format('CREATE TABLE %I %s', name, definition);
	IF definition ~ 'PARTITION' THEN
		CREATE TABLE low PARTITION OF parts FOR VALUES FROM (0) TO (150);
		CREATE TABLE high PARTITION OF parts FOR VALUES FROM (150) TO (999);
	END IF;
	EXECUTE format('INSERT INTO %I SELECT id, body FROM notes', name);
END $$;
CALL fill('busy', '(id bigint PRIMARY KEY, body text)');
CALL fill('parts', '(id int PRIMARY KEY, body text) PARTITION BY RANGE (id)');
CALL fill('swapped', '(id int PRIMARY KEY DEFERRABLE INITIALLY DEFERRED, body text)');
CALL fill('older', '(id int PRIMARY KEY, body text)');
CREATE SEQUENCE numbers START 1000;
CALL wete_attach('parts', 'body', 3);
CALL wete_attach('swapped', 'body', 3);
SQL

# wrong TABLE prints how many of its tags are.
wrong() {
	sql -c "SELECT count(*) FROM (SELECT id, wete_topic(wete_current_model('$1'), body) AS topic FROM $1) r
			FULL JOIN $1_tags t USING (id) WHERE r.id IS NULL OR t.id IS NULL OR r.topic IS DISTINCT FROM t.topic"
}
# go_on STATEMENTS gives the held transaction more to do.
go_on() {
	echo "$1;" >&"${COPROC[1]}"
}

printf '%s;\n' BEGIN "INSERT INTO busy VALUES (nextval('numbers'), 'pawn')" 'SELECT pg_sleep(0.1 + random() / 5)' END >"$scratch/slow.sql"
pgbench -n -c 6 -T 600 -f "$scratch/slow.sql" >/dev/null 2>&1 &
writers=$!
await "SELECT count(*) > 310 FROM busy"
is "$(sql -c "SET statement_timeout = '1min'" -c "CALL wete_attach('busy', 'body', 3)" -c '\echo done')" "done" \
	"attaching gets its lock beside writers that never all pause"
kill $writers
wait $writers
is "$(wrong busy)" 0 "and tags their rows"

hold "SELECT count(*) FROM busy, busy_wete, busy_topics"
is "$(sql -c "SET lock_timeout = '10s'" -c "CALL wete_refresh('busy', version => 1)" -c '\echo done')" "done" "a refresh waits for no reader"
matches "$(sql -c "SET lock_timeout = '50ms'" -c "CALL wete_detach('busy')")" 'lock timeout' "detaching heeds lock_timeout"
release
hold "INSERT INTO older VALUES (0, 'pawn')"
matches "$(sql -c "SET lock_timeout = '50ms'" -c "CALL wete_attach('older', 'body', 3)")" 'lock timeout' "and so does attaching"
release
is "$(sql -c "SELECT count(*) FROM pg_class WHERE relname ~ '^older_(tags|models|topics|wete)'")" 0 "which then leaves nothing behind"

hold "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT 1"
sql -c "CALL wete_attach('older', 'body', 3)"
go_on "INSERT INTO older VALUES (-1, 'tulip'); UPDATE older SET body = 'fare' WHERE id = 1; DELETE FROM older WHERE id = 2"
release
is "$(wrong older) $(sql -c 'SELECT min(id) FROM older')" '0 -1' "a writer whose snapshot is older than the attachment tags its rows"

hold "TRUNCATE low"
is "$(sql -c "SET lock_timeout = '10s'" -c 'TRUNCATE high' -c '\echo done')" "done" "two partitions are truncated at once"
release
is "$(sql -c 'SELECT count(*) FROM parts_tags')" 0 "and their tags go"

hold "UPDATE swapped SET id = 2, body = 'tulip' WHERE id = 1"
is "$(sql -c "SET lock_timeout = '10s'" -c "BEGIN; UPDATE swapped SET id = 1, body = 'fare' WHERE id = 3;
	UPDATE swapped SET id = 2 WHERE body = 'fare'; UPDATE swapped SET id = 903 WHERE body = 'fare'; COMMIT" -c '\echo done')" "done" \
	"writers pass through each other's values of a deferred key"
go_on "UPDATE swapped SET id = 901 WHERE body = 'tulip'"
release
is "$(wrong swapped) $(sql -c 'SELECT count(*) FROM swapped WHERE id > 900')" '0 2' "and the tags end up right"

# A delete has a short way to tags that earlier transactions wrote.
sql -c "CALL fill('thinned', '(id int PRIMARY KEY, body text)')" -c "CALL wete_attach('thinned', 'body', 3)" \
	-c 'CREATE INDEX ON thinned_tags (topic) INCLUDE (fit)' -c 'UPDATE thinned_tags SET topic = topic % 3 + 1 WHERE id = 25'
sql -c 'DELETE FROM thinned WHERE id < 20 AND id % 3 > 0'
is "$(wrong thinned)" 1 "a delete takes the tags of its rows, and not the ones beside them"
put_back='WITH gone AS (DELETE FROM thinned WHERE id BETWEEN 20 AND 29 RETURNING *) INSERT INTO thinned TABLE gone ORDER BY id'
is "$(sql -c "$put_back" -c 'SELECT id FROM thinned_tags WHERE pinned') $(wrong thinned)" '25 1' \
	"rows that one statement deletes and puts back have their tags, and a pin stays"
sql <<'SQL'
CREATE FUNCTION put_back() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN INSERT INTO thinned VALUES (OLD.*); RETURN NULL; END $$;
CREATE TRIGGER before_wete AFTER DELETE ON thinned FOR EACH ROW WHEN (OLD.id = 30) EXECUTE FUNCTION put_back();
DELETE FROM thinned WHERE id IN (25, 30);
SQL
is "$(wrong thinned)" 0 "so does a row that an earlier trigger puts back"
hold "UPDATE thinned_tags SET topic = topic WHERE id = 41"
sql -c 'DELETE FROM thinned WHERE id BETWEEN 40 AND 42' &
deleting=$!
await "SELECT count(*) = 1 FROM pg_locks WHERE NOT granted"
release
wait $deleting
is "$(wrong thinned)" 0 "a delete waits for a tag that is being pinned"
by_topic='SELECT sum(fit ORDER BY fit) FROM thinned_tags WHERE topic > 0'
is "$(sql -c 'VACUUM thinned_tags' -c 'SET enable_seqscan = off' -c "$by_topic")" "$(sql -c "$by_topic")" "an index on the tags has them all"

if [[ -n $count_contexts ]]; then
	turns=$(for seed in 1 2 3 4; do
		echo "INSERT INTO older_models (version, model) SELECT 1 + $seed, wete_train(body, 3, '{\"seed\": $seed}') FROM notes;"
		echo "UPDATE older SET body = body || ' pawn' WHERE id = 9;"
	done)
	is "$(sql -c "$turns" -c "SELECT count(*) FROM contexts() WHERE name = 'wete model'")" 1 "a writer keeps only the newest model"
fi

matches "$(sql -c 'CREATE TABLE guarded (LIKE older INCLUDING ALL); INSERT INTO guarded TABLE older' \
	-c 'ALTER TABLE guarded ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY' -c "CALL wete_attach('guarded', 'body', 3)")" \
	'WARNING: .*row security.*every role' "attaching warns that it reads past row security"
is "$(sql -c "CALL wete_attach('guarded', 'body', 3)" -c '\echo quiet')" quiet "the same call again does not warn"
matches "$(sql -c "CALL wete_attach('guarded', 'body', 2)")" 'WARNING: .*HINT: .*wete_refresh' "but one with other topics does"

createdb -T template0 -E SQL_ASCII beside_ascii
sql -c "COPY (SELECT id, body FROM notes) TO '$scratch/notes'"
is "$(PGCLIENTENCODING=SQL_ASCII sql -d beside_ascii <<END | tail -1
CREATE EXTENSION wete;
CREATE TABLE notes (id int PRIMARY KEY, body text);
COPY notes FROM '$scratch/notes';
INSERT INTO notes VALUES (0, E'caf\\xe9');
CALL wete_attach('notes', 'body', 3);
INSERT INTO notes VALUES (-1, E'\\xff pawn');
CALL wete_refresh('notes', topics => 3);
SELECT count(*), count(topic), min(topic) FROM notes_tags;
END
)" '302|300|4' "a byte that is no UTF-8 costs only its row a topic"
