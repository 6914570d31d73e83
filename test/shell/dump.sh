#!/bin/bash
# A model needs nothing but itself: in another connection, database or encoding.
. test/tap.bash

createdb source
sql -c "SELECT word || ' ' || array_to_string(vector, ' ') FROM theme_vectors" >"$scratch/vectors"
sql -d source <<END
CREATE TABLE kept AS
SELECT with_sample('crème credit cards', '{"stop_words": ["spade"], "stem": true, "phrases": true}') AS model;
CREATE TABLE vectors AS SELECT * FROM wete_read_vectors('$scratch/vectors');
INSERT INTO kept SELECT wete_train(body, 3, '{"vectors": "vectors"}') FROM notes;
END
rm "$scratch/vectors"
answers="SELECT digest(model), md5(string_agg(wete_theta(model, body || ' crème credit card')::text, '' ORDER BY id))
		 FROM kept, notes GROUP BY 1 ORDER BY 1"
expected=$(sql -d source -c "$answers")

is "$(PGOPTIONS='-c default_text_search_config=french' sql -d source \
	-c "SELECT wete_theta(model, 'TULIP, spade!') = wete_theta(model, 'tulip') FROM kept LIMIT 1")" t \
	"another connection tokenises alike"

createdb -T template0 plain
pg_dump source | sql -d plain >/dev/null
is "$(sql -d plain -c "$answers")" "$expected" "a plain dump"
is "$(sql -d plain -c "SELECT finds_themes(wete_train(body, 3, '{\"vectors\": \"vectors\"}')) FROM notes")" t \
	"and training works after it, with the vectors' file gone"

createdb -T template0 custom
pg_dump -Fc source | pg_restore -d custom
is "$(sql -d custom -c "$answers")" "$expected" "a custom dump"

sql -d source -c "COPY kept TO '$scratch/binary' (FORMAT binary)"
sql -d custom -c "TRUNCATE kept; COPY kept FROM '$scratch/binary' (FORMAT binary)"
is "$(sql -d custom -c "$answers")" "$expected" "binary COPY"

for encoding in LATIN1 SQL_ASCII; do
	createdb -T template0 -E "$encoding" "$encoding"
	pg_dump source | sql -d "$encoding" >/dev/null
	is "$(sql -d "$encoding" -c "$answers")" "$expected" "a restore into $encoding"

	query="SELECT digest(with_sample('CRÈME Straße 5µm µsec', '{\"stop_words\": [\"ÉTÉ\"]}')), wete_tokens('ÉTÉ <b>déjà</b>')"
	is "$(sql -d "$encoding" -c "$query")" "$(sql -c "$query")" "$encoding trains the same bytes"
done
is "$(sql -d LATIN1 -c "SELECT wete_tokens('c&oelig;ur')")" '{c<U+0153>ur}' "a letter that LATIN1 lacks is spelt out"
matches "$(sql -d SQL_ASCII -c "SELECT wete_theta(m(), E'cr\\xe8me')")" 'not valid UTF-8.*HINT' \
	"SQL_ASCII text must be UTF-8"
