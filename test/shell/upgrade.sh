#!/bin/bash
# From release 1.0: pg_upgrade, the old catalog, its update, and then logical
# replication.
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

# A binary upgrade dumps each member of an extension.  Their ids differ.
catalog() {
	pg_dump --binary-upgrade --schema-only "$1" | grep -vE '^(--|\\|SELECT pg_catalog.binary_upgrade|UPDATE|SET|WHERE)' | sort
}
createdb fresh
createdb updated
sql -d fresh -c 'CREATE EXTENSION wete'
sql -d updated -c "CREATE EXTENSION wete VERSION '1.0'" -c 'ALTER EXTENSION wete UPDATE'
matches "$(catalog fresh)" 'COMBINEFUNC = public.wete_update_combine' "a dump shows the catalog"
is "$(diff <(catalog fresh) <(catalog updated) && echo same)" same "which is the same after an update as after an install"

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
