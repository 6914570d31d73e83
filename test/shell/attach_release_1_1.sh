#!/bin/bash
# A table that release 1.1 attached: before the update, after it, from a dump, and with a logical subscriber.
. test/tap.bash
read -ra as_server <<<"$WETE_AS_SERVER"

control() {
	"${as_server[@]}" "$WETE_SERVER_BIN/pg_ctl" "$1" -s -w -D "$WETE_CLUSTER/publisher" -l "$WETE_CLUSTER/publisher.log" \
		-o "-p 5451 -k $PGHOST -c listen_addresses= -c fsync=off -c wal_level=logical"
}
"${as_server[@]}" "$WETE_SERVER_BIN/initdb" -D "$WETE_CLUSTER/publisher" -U postgres -A trust -E UTF8 --no-locale --no-sync >/dev/null
control start
main=$PGPORT
export PGDATABASE=postgres PGPORT=5451 PGOPTIONS='-c client_min_messages=warning'

# It prints the tags' columns, and how many tags are wrong after some writes.
cat >"$scratch/check.sql" <<'END'
INSERT INTO letters SELECT max(id) + 1, 'A comet above the moon' FROM letters;
DELETE FROM letters WHERE id = (SELECT min(id) FROM letters);
SELECT (SELECT count(*) FROM pg_attribute WHERE attrelid = 'letters_tags'::regclass AND attnum > 0), count(*)
FROM letters r FULL JOIN letters_tags t USING (id)
WHERE r.id IS NULL OR t.topic IS DISTINCT FROM (wete_tag(wete_current_model('letters'), body, embedding)).topic;
END
check() {
	sql -f "$scratch/check.sql" "$@"
}
state='SELECT tagging, version, problem IS NULL FROM wete_attachments'

for database in postgres early; do
	[[ $database == postgres ]] || createdb $database
	sql -d $database -c "CREATE EXTENSION wete VERSION '1.1'" -f test/releases/1.1/attached.sql
done
is "$(check)" '3|0' "it is tagged before the update"
is "$(sql -d early -c "CALL wete_refresh('letters', 1)" -f "$scratch/check.sql" -c 'ALTER EXTENSION wete UPDATE' -c "$state")" \
	$'3|0\ntrigger|2|t' "and can be refreshed"
sql -c 'CREATE ROLE keeper' -c 'REVOKE ALL ON PROCEDURE wete_attach FROM PUBLIC' -c 'GRANT ALL ON PROCEDURE wete_attach TO keeper' \
	-c 'ALTER EXTENSION wete UPDATE'
is "$(check -c "$state")" $'3|0\ntrigger|1|t' "and after it"
is "$(sql -c "SELECT has_function_privilege('keeper', oid, 'EXECUTE'), has_function_privilege('public', oid, 'EXECUTE')
			  FROM pg_proc WHERE proname = 'wete_attach'")" 't|f' "the update keeps who may attach"
createdb restored
pg_dump | sql -d restored -v ON_ERROR_STOP=1 >/dev/null
is "$(check -d restored -c "$state")" $'3|0\ntrigger|1|t' "and from a dump"

sql -d restored -c "CALL wete_refresh('letters')" >/dev/null
sql -d restored -c 'CREATE TABLE before AS SELECT id, topic FROM letters_tags'
matches "$(sql -d restored -c 'UPDATE letters_tags SET topic = topic')" '^WARNING: .*not last.*upgrade => true.$' "a change by hand warns"
is "$(sql -d restored -c "CALL wete_attach('letters', 'body', upgrade => true)" \
	-c 'SELECT count(digest) = count(*) FROM letters_tags' -c 'TABLE before EXCEPT SELECT id, topic FROM letters_tags')" t \
	"an upgrade adds the columns, and moves no tag"
is "$(sql -d restored -c "CALL wete_refresh('letters', options => '{\"keep_tags\": false}')" -f "$scratch/check.sql")" '6|0' "and it goes on"

# The subscriber has the same schema, triggers and all, as docs/operations.md describes.
subscriber() {
	PGPORT=$main PGDATABASE=letters_copy "$@"
}
copy_schema() {
	pg_dump --schema-only --no-publications --no-privileges "$@" | subscriber sql -v ON_ERROR_STOP=1 >/dev/null
}
PGPORT=$main createdb -T template0 letters_copy
sql -c 'CREATE TABLE notes (LIKE letters INCLUDING ALL)' -c 'CREATE PUBLICATION everything FOR ALL TABLES'
copy_schema
subscriber sql -c "CREATE SUBSCRIPTION everything CONNECTION 'host=$PGHOST port=5451 user=postgres dbname=postgres' PUBLICATION everything"
sql -c "CALL wete_refresh('letters', 1)" -c 'INSERT INTO notes TABLE letters' -f "$scratch/check.sql" >/dev/null
tags="SELECT md5(string_agg(t::text, '' ORDER BY id)) FROM letters_tags t"
subscriber await "SELECT ($tags) = '$(sql -c "$tags")' AND EXISTS (TABLE notes)"
is "$(subscriber sql -c 'SELECT max(version) FROM letters_models')" 2 "a refresh halts no subscriber"

subscriber sql -c "CALL wete_attach('notes', 'body', 3)"
sql -c "INSERT INTO notes VALUES (900, 'A comet above the moon')"
subscriber await "SELECT count(*) = 1 FROM notes WHERE id = 900"
is "$(subscriber sql -c 'SELECT count(topic) FROM notes_tags WHERE id = 900')" 1 "a table that is attached on the subscriber alone is tagged"

subscriber sql -c "CALL wete_detach('notes')" -c 'DROP TABLE notes_tags, notes_models CASCADE'
matches "$(sql -c BEGIN -c "CALL wete_attach('notes', 'body', 3)" -c ROLLBACK)" 'WARNING: .*"everything".*REFRESH PUBLICATION' \
	"attaching warns of a publication"
sql -c "CALL wete_attach('notes', 'body', 3)" -c "INSERT INTO notes VALUES (901, 'A comet')" >/dev/null
copy_schema -t notes_tags -t notes_models -t notes_topics
subscriber sql -c 'ALTER SUBSCRIPTION everything REFRESH PUBLICATION'
subscriber await "SELECT count(*) = 2 FROM notes JOIN notes_tags USING (id) WHERE id >= 900"
is "$(subscriber sql -c 'SELECT count(*) FROM notes_topics')" 3 "and the subscriber goes on once it has the tables"
subscriber sql -c 'DROP SUBSCRIPTION everything' >/dev/null
control stop
