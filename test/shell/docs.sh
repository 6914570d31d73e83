#!/bin/bash
# The SQL in the README and the manual runs, and gives answers.
. test/tap.bash

# run DATABASE FILE...: the blocks marked as SQL, but for any that need pgvector.
run() {
	createdb "$1"
	sql -d "$1" -c "DROP TABLE models; CREATE TABLE articles AS
		SELECT id, theme AS section, current_date - id AS published, body FROM notes"
	awk -v pgvector="$pgvector" '
		/^```/ { if (inside && (pgvector || block !~ /EXISTS vector/)) printf "%s", block
				 inside = $0 == "```sql"; block = ""; next }
		{ block = block $0 "\n" }' "${@:2}" |
		sed 's/^CREATE EXTENSION wete;//' |
		(cd "$scratch" && sql -d "$1" -v ON_ERROR_STOP=1 -f - && echo finished)
}

pgvector=$(sql -c "SELECT count(*) FROM pg_available_extensions WHERE name = 'vector'")
matches "$(run readme README.md)" 'checkmate.*finished$' "the README"
matches "$(run manual docs/tutorial.md docs/recipes.md)" 'sleeper\|1\|.*finished$' "the tutorial and the recipes"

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
