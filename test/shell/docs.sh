#!/bin/bash
# The SQL in the README and the manual runs, and gives answers.
. test/tap.bash

pgvector=$(sql -c "SELECT count(*) FROM pg_available_extensions WHERE name = 'vector'")
skip='^$'
((pgvector)) || skip='EXISTS vector'
sql -c "SELECT word || ' ' || array_to_string(vector, ' ') FROM theme_vectors" | gzip >"$scratch/glove.gz"

# run DATABASE FILE...
run() {
	createdb "$1"
	sql -d "$1" <<END
DROP TABLE models;
CREATE TABLE articles AS SELECT id, theme AS section, current_date - id AS published, body FROM notes;
CREATE VIEW posts AS SELECT replace(body, word(0), 'driver') AS body FROM planted(20, 2000, 30);
END
	blocks sql "$skip" "${@:2}" |
		sed -e 's/^CREATE EXTENSION wete;//' -e "s|/data/glove[^']*|$scratch/glove.gz|" |
		(cd "$scratch" && sql -d "$1" -v ON_ERROR_STOP=1 -f - && echo finished)
}

matches "$(run readme README.md)" 'checkmate.*finished$' "the README"
matches "$(run manual docs/tutorial.md docs/recipes.md)" 'sleeper\|1\|.*finished$' "the tutorial and the recipes"

matches "$(run text README.md docs/text.md docs/gpu.md)" 'wete model: 20 topics.*cpu\|t\|.*finished$' "word vectors and devices"
matches "$(run dictionary docs/overcomplete.md)" '\{[a-z,]*\}.*9\|[a-z]+ 0\.3.*finished$' "the overcomplete models"

export PGDATABASE=manual
is "$(sql -c "SELECT main_topic = wete_topic(model, body) FROM articles, models WHERE id = 1000001")" t \
	"the trigger tags a row"
is "$(sql -c "SELECT wete_info(model) -> 'rows_used' FROM models")" 302 "the nightly update takes yesterday's rows"
matches "$(<"$scratch/report.html")" '^<!DOCTYPE html>.*"label":"Travel".*</html>$' "the report is saved whole"

if ((pgvector)); then
	nearest="FROM thetas JOIN articles USING (id) ORDER BY theta <=> (SELECT wete_theta(model, 'pawn')::vector FROM models) LIMIT 5"
	export PGOPTIONS='-c enable_seqscan=off'
	matches "$(sql -c "EXPLAIN SELECT section $nearest")" 'Index Scan using thetas_theta_idx' "search uses the HNSW index"
	is "$(sql -c "SELECT DISTINCT section FROM (SELECT section $nearest) t")" chess "and finds the right documents"
	sql -c "CREATE TABLE embedded AS SELECT word, vector::vector FROM theme_vectors"
	is "$(sql -c "SELECT finds_themes(wete_train(body, 3, '{\"vectors\": \"embedded\"}')) FROM notes")" t \
		"word vectors can be a pgvector column"
fi
