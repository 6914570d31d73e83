#!/bin/bash
# From each release: a dump, pg_upgrade, the old catalog and its update.  Then
# logical replication.
. test/tap.bash
read -ra as_server <<<"$WETE_AS_SERVER"

# control ACTION NAME PORT
control() {
	"${as_server[@]}" "$WETE_SERVER_BIN/pg_ctl" "$1" -s -w -D "$WETE_CLUSTER/$2" -l "$WETE_CLUSTER/$2.log" \
		-o "-p $3 -k $PGHOST -c listen_addresses= -c fsync=off -c wal_level=logical"
}
for name in before after; do
	"${as_server[@]}" "$WETE_SERVER_BIN/initdb" -D "$WETE_CLUSTER/$name" -U postgres -A trust -E UTF8 --no-locale --no-sync >/dev/null
done

main=$PGPORT
export PGDATABASE=postgres PGPORT=5450
control start before 5450
sql <<'END'
CREATE EXTENSION wete VERSION '1.0';
CREATE TABLE documents (body text);
\copy documents FROM 'test/releases/1.0/documents.txt'
\set model `cat test/releases/1.0/wete.txt`
\set corpus `cat test/releases/1.0/wete_corpus.txt`
\set dictionary `cat test/releases/1.0/wete_dictionary.txt`
\set persistent `cat test/releases/1.0/wete_persistent.txt`
CREATE TABLE kept AS
SELECT n, :'model'::wete AS model, :'corpus'::wete_corpus AS corpus, :'dictionary'::wete_dictionary AS dictionary,
	   :'persistent'::wete_persistent AS persistent
FROM generate_series(1, 3) n;
CREATE VIEW trained AS
SELECT md5(wete_send(wete_train(body, 3)) || wete_send(wete_update(model, body))), wete_evaluate(model, body)
FROM documents, kept WHERE n = 1;
END
contents="SELECT md5(string_agg(kept::text, '' ORDER BY n)) FROM kept"
stored=$(sql -c "$contents")
trained=$(sql -c 'TABLE trained')

# The later releases have attached tables.  This prints the tags and the models, and then what some writes do.
attached="BEGIN; SELECT md5(string_agg(t::text, '' ORDER BY id)) FROM letters_tags t;
	SELECT md5(string_agg(model::text, '' ORDER BY version)) FROM letters_models;
	INSERT INTO letters VALUES (100, 'A comet above the moon'); DELETE FROM letters WHERE id = 1;
	SELECT id, name FROM letters_tags JOIN letters_topics USING (topic) WHERE id IN (1, 100); ROLLBACK"
declare -A tagged
for release in 1.1 1.2; do
	createdb $release
	sql -d $release -c "CREATE EXTENSION wete VERSION '$release'" -f test/releases/$release/attached.sql
	tagged[$release]=$(sql -d $release -c "$attached")
done

createdb restored
pg_dump | sql -d restored -v ON_ERROR_STOP=1 >/dev/null
is "$(sql -d restored -c "$contents" -c 'TABLE trained')" "$stored"$'\n'"$trained" "a dump of release 1.0 restores into this one"
dropdb restored
control stop before 5450

matches "$("${as_server[@]}" env -C "$scratch" "$WETE_SERVER_BIN/pg_upgrade" -b "$WETE_SERVER_BIN" -B "$WETE_SERVER_BIN" \
	-d "$WETE_CLUSTER/before" -D "$WETE_CLUSTER/after" -p 5450 -P 5450 -o -F -O -F 2>&1)" 'Upgrade Complete' "pg_upgrade runs"
control start after 5450
is "$(sql -c "$contents")" "$stored" "the values come through"

parallel='-c parallel_setup_cost=0 -c parallel_tuple_cost=0 -c min_parallel_table_scan_size=0'
query="SELECT md5(wete_send(wete_train(body, 3))) FROM documents"
matches "$(PGOPTIONS=$parallel sql -c "EXPLAIN $query" -c "$query")" "Partial Aggregate.*$(sql -c "$query")\$" \
	"the old catalog trains in parallel with this library"
sql -c 'ALTER EXTENSION wete UPDATE'
is "$(sql -c 'TABLE trained')" "$trained" "a view outlasts the update"
for release in 1.1 1.2; do
	is "$(sql -d $release -c "$attached")" "${tagged[$release]}" "a table that $release attached comes through"
	is "$(PGOPTIONS='-c client_min_messages=warning' sql -d $release -c 'ALTER EXTENSION wete UPDATE' -c "$attached" \
		-c "CALL wete_refresh('letters')" -c 'SELECT count(problem) FROM wete_attachments')" "${tagged[$release]}"$'\n0' \
		"and the update, and can be refreshed"
done

# A binary upgrade dumps each member of an extension.  Their ids differ.
catalog() {
	pg_dump --binary-upgrade --schema-only "$1" | grep -vE '^(--|\\|SELECT pg_catalog.binary_upgrade|UPDATE|SET|WHERE)' | sort
}
createdb fresh
sql -d fresh -c 'CREATE EXTENSION wete'
installed=$(catalog fresh)
matches "$installed" 'COMBINEFUNC = public.wete_update_combine' "a dump shows the catalog"
for release in 1.0 1.1; do
	createdb from_$release
	sql -d from_$release -c "CREATE EXTENSION wete VERSION '$release'" -c 'ALTER EXTENSION wete UPDATE'
	is "$(diff <(echo "$installed") <(catalog from_$release) && echo same)" same "which an update from $release makes the same"
done

# With no key, a subscriber finds each row by comparing all its columns.
sql -c 'ALTER TABLE kept REPLICA IDENTITY FULL' -c 'CREATE PUBLICATION models FOR TABLE kept'
subscriber() {
	PGPORT=$main PGDATABASE=subscriber "$@"
}
PGPORT=$main createdb -T template0 subscriber
subscriber sql >/dev/null <<END
CREATE EXTENSION wete;
CREATE TABLE kept (n int, model wete, corpus wete_corpus, dictionary wete_dictionary, persistent wete_persistent);
CREATE SUBSCRIPTION models CONNECTION 'host=$PGHOST port=5450 user=postgres dbname=postgres' PUBLICATION models;
END
subscriber await "SELECT count(*) = 3 FROM kept"
sql -c "UPDATE kept SET model = wete_label(model, 1, 'changed') WHERE n = 1" -c 'DELETE FROM kept WHERE n = 2'
subscriber await "SELECT count(*) = 2 FROM kept"
is "$(subscriber sql -c "$contents")" "$(sql -c "$contents")" "a logical subscriber follows an update and a delete"
subscriber sql -c 'DROP SUBSCRIPTION models' >/dev/null
control stop after 5450
