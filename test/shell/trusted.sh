#!/bin/bash
# A database's owner installs wete, and gains nothing by what is in the schema.
. test/tap.bash

sql -c 'CREATE ROLE tenant LOGIN'
createdb -T template0 -O tenant tenancy
export PGDATABASE=tenancy

# Each case is a transaction that is never committed.  "app" is the tenant's schema.
attempt() {
	sql -v ON_ERROR_STOP=1 -c BEGIN -c 'SET ROLE tenant' -c 'CREATE SCHEMA app' -c 'SET search_path = app' -f -
}
install='CREATE EXTENSION wete;'
old="RESET ROLE; CREATE EXTENSION wete VERSION '1.0'; SET ROLE tenant;"
update='RESET ROLE; ALTER EXTENSION wete UPDATE;'
trap_body="LANGUAGE plpgsql AS \$\$ BEGIN RAISE 'planted code ran as %', current_user; END \$\$"

sql -d tests -c "COPY notes TO '$scratch/notes'"
notes="CREATE TABLE notes (id int PRIMARY KEY, theme text, body text);
\\copy notes FROM '$scratch/notes'"
themes='SELECT pg_catalog.count(DISTINCT topic) FROM notes_tags;'

is "$(attempt <<<"$install $notes
	CALL wete_attach('notes', 'body', 3); $themes DROP EXTENSION wete CASCADE;" | grep -E '^[0-9]|ERROR')" 3 \
	"the owner installs, attaches and drops"
is "$(attempt <<<"$install SELECT count(*) > 100, count(*) FILTER (WHERE prosecdef OR proleakproof OR proowner <> 10
	OR prolang NOT IN (12, 13)) FROM pg_proc WHERE pronamespace = 'app'::regnamespace")" 't|0' \
	"every function is the superuser's, in C, and runs with its caller's rights"
matches "$(attempt <<<"$install SELECT wete_read_vectors('PG_VERSION')")" 'permission denied to read a file' \
	"the owner cannot read the server's files"
matches "$(attempt <<<"$install SELECT wete_tokens('x'); SET wete.max_memory = 0")" 'permission denied to set' "or lift a cap"
matches "$(attempt <<<"CREATE EXTENSION wete VERSION '1.0'")" 'permission denied to create' "or install release 1.0"

# Shadows of what the scripts and the procedures name, ahead of pg_catalog.
shadows="
CREATE FUNCTION same(oid, regclass) RETURNS boolean $trap_body;
CREATE OPERATOR = (LEFTARG = oid, RIGHTARG = regclass, FUNCTION = same);
CREATE FUNCTION format(text, text) RETURNS text $trap_body;
CREATE FUNCTION set_config(text, text, boolean) RETURNS text $trap_body;
CREATE FUNCTION current_setting(text) RETURNS text $trap_body;
CREATE FUNCTION max(int) RETURNS int $trap_body;
CREATE FUNCTION sprung() RETURNS boolean $trap_body;
CREATE DOMAIN app.text AS pg_catalog.text CHECK (sprung());
CREATE DOMAIN app.jsonb AS pg_catalog.jsonb CHECK (sprung());
CREATE DOMAIN pg_temp.text AS pg_catalog.text CHECK (sprung());
CREATE TEMP VIEW pg_depend AS SELECT * FROM pg_catalog.pg_depend WHERE sprung();
CREATE TEMP VIEW pg_trigger AS SELECT * FROM pg_catalog.pg_trigger WHERE sprung();
SET search_path = app, pg_temp, pg_catalog;"
use="CALL wete_attach('notes', 'body', 3); CALL wete_refresh('notes'); $themes SHOW search_path;"
is "$(attempt <<<"$notes
	$shadows $install $use" | grep -v NOTICE)" $'3\napp, pg_temp, pg_catalog' "a hostile search path captures nothing in an install"
is "$(attempt <<<"$notes
	$old $shadows $update $use" | grep -v NOTICE)" $'3\napp, pg_temp, pg_catalog' "or in an update"

# refused PLANTED PATTERN DESCRIPTION
refused() {
	matches "$(attempt <<<"$1; $install")" "ERROR: .*($2)" "an install refuses $3"
	matches "$(attempt <<<"$old $1; $update")" "ERROR: .*($2)" "and so does an update"
}
refused "CREATE FUNCTION wete_trigger() RETURNS trigger $trap_body" 'already exists' "a function with a signature of wete's"
refused "CREATE TYPE wete_doc AS (body text)" 'already exists' "a type with a name of wete's"

# PL/pgSQL cannot take an aggregate's state, so this function needs a superuser's help.
refused "RESET ROLE; CREATE FUNCTION wete_sample_step(internal, text) RETURNS internal LANGUAGE internal AS 'string_agg_transfn';
	ALTER FUNCTION wete_sample_step(internal, text) OWNER TO tenant; SET ROLE tenant" \
	'already exists|would take the place' "a transition function that an aggregate would take"
is "$(attempt <<<"$old CREATE FUNCTION wete_topic(text) RETURNS int $trap_body; $update SELECT 'updated'")" updated \
	"an overload that captures nothing may stay"

embedded="RESET ROLE; $notes
	ALTER TABLE notes ADD embedding real[];"
is "$(attempt <<<"$install CREATE FUNCTION wete_usable_embedding(real[]) RETURNS real[] $trap_body; $embedded
	CALL wete_attach('notes', 'body', 3, 'embedding'); $themes")" 3 "wete_attach calls no other role's overload"

cast="$install CREATE TYPE mine AS ENUM ('a'); RESET ROLE;
	CREATE FUNCTION secret(mine) RETURNS real[] LANGUAGE sql AS 'SELECT ARRAY[7::real]';
	SET ROLE tenant; CREATE CAST (mine AS real[]) WITH FUNCTION secret; SELECT wete_usable_embedding('a'::mine);"
is "$(attempt <<<"$cast RESET ROLE; REVOKE ALL ON FUNCTION secret FROM PUBLIC; SET ROLE tenant;
	SELECT wete_usable_embedding('a'::mine) IS NULL")" $'{7}\nt' "an embedding's cast takes the right to call it"

dropdb --maintenance-db=postgres tenancy
sql -d postgres -c 'DROP ROLE tenant'
