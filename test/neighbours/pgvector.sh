#!/bin/bash
# Attached tables with pgvector's columns.  This fails if pgvector is missing.
. test/tap.bash

createdb with_pgvector
export PGDATABASE=with_pgvector PGOPTIONS='-c client_min_messages=warning'
is "$(sql -c 'CREATE EXTENSION vector' -c '\echo installed')" installed "pgvector is there"

for type in vector halfvec; do
	is "$(sql <<END
CREATE TABLE ${type}s AS
SELECT id, body, (SELECT wete_mean(vector) FROM unnest(string_to_array(body, ' ')) word JOIN theme_vectors USING (word))::$type(8) AS e
FROM notes;
ALTER TABLE ${type}s ADD PRIMARY KEY (id);
CALL wete_attach('${type}s', 'body', 3, 'e');
INSERT INTO ${type}s SELECT -id, 'no known word', e FROM ${type}s WHERE id <= 30;
CALL wete_refresh('${type}s', version => 1);
SELECT wete_info(model) #> '{embeddings, dimensions}' FROM ${type}s_models WHERE version = 1;
SELECT count(*) FROM ${type}s_tags a JOIN ${type}s_tags b ON a.id = -b.id AND a.topic = b.topic WHERE a.id < 0;
SELECT count(*) FROM ${type}s r JOIN ${type}s_tags t USING (id), wete_tag(wete_current_model('${type}s'), body, e) given
WHERE t.topic = given.topic;
END
	)" $'8\n30\n330' "a column of $type teaches the model, and tags rows in the trigger and in wete_tag"
done
