#!/bin/bash
# Every SQL example in the README and the manual runs, and gives answers.  Every
# link leads somewhere.
. test/tap.bash

pgvector=$(sql -c "SELECT count(*) FROM pg_available_extensions WHERE name = 'vector'")
sql -c "SELECT word || ' ' || array_to_string(vector, ' ') FROM theme_vectors" | gzip >"$scratch/glove.gz"

# Each row has a page, a pattern for some of its examples, and the test that runs
# those because they need more than this one has.  All other examples must run here.
elsewhere=(
	'embeddings . test/shell/embedding_column.sh' # a language model
	'recipes minilm test/shell/embed.sh' # the same
	'operations . test/shell/servers.sh' # shards
	'python . test/shell/python.sh' # the page's roles
	'schemas create_reference_table test/neighbours/citus.sh' # Citus
)
skip='minilm|create_reference_table'

# scripts/test-conda runs this test with pgvector.
((pgvector)) || elsewhere+=('recipes EXISTS.vector test/shell/docs.sh')
((pgvector)) || skip+='|EXISTS vector'

# examples LANGUAGE FILE... prints the examples, and notes that they were taken.
examples() {
	blocks "$1" "$skip" "${@:2}" | tee -a "$scratch/taken"
}

# run DATABASE FILE...
run() {
	createdb "$1"
	sql -d "$1" <<END
DROP TABLE models;
CREATE TABLE articles AS SELECT id, theme AS section, current_date - id AS published, body FROM notes;
ALTER TABLE articles ADD PRIMARY KEY (id);
CREATE TABLE tickets AS SELECT id, published AS opened, body, (ARRAY['web', 'app'])[1 + id % 2] AS product FROM articles;
ALTER TABLE tickets ADD PRIMARY KEY (id);
CREATE TABLE messages AS
SELECT id / 6 * 3 + id % 3 AS conversation, 'north' AS tenant, now() - id * interval '1 hour' AS sent, id = 9 AS is_deleted,
	   jsonb_build_object('role', 'user', 'text', body) AS payload FROM notes;
CREATE VIEW posts AS SELECT replace(body, word(0), 'driver') AS body FROM planted(20, 2000, 30);

-- This stands in for pg_cron, and runs the job at once.
CREATE SCHEMA cron;
CREATE FUNCTION cron.schedule(text, job text) RETURNS void LANGUAGE plpgsql AS 'BEGIN EXECUTE job; END';
END
	examples sql "${@:2}" | sed "s|/data/glove[^']*|$scratch/glove.gz|" |
		(cd "$scratch" && sql -d "$1" -v ON_ERROR_STOP=1 -f - && echo finished)
}

sql -c 'CREATE ROLE reader LOGIN'
createdb -T template0 -O reader readme
sql -c "COPY (SELECT id, body, CASE WHEN id <= 15 AND theme = 'chess' THEN 'backup-dump.html' END,
					 current_date - CASE WHEN id > 150 AND theme = 'chess' THEN 0 ELSE id / 3 % 10 END FROM notes) TO '$scratch/documents'"
reader=(-d readme -U reader -v ON_ERROR_STOP=1)
sql "${reader[@]}" -c 'CREATE TABLE documents (id int PRIMARY KEY, body text, page text, published date, category text)' \
	-c "\\copy documents (id, body, page, published) FROM '$scratch/documents'"
matches "$(examples sql docs/install.md | sql "${reader[@]}" -f - -c 'DROP EXTENSION wete' && echo finished)" 'finished$' "installing and upgrading"
matches "$(examples sql README.md | sql "${reader[@]}" && echo finished)" \
	'([a-z, ]+\|100.){3}.*Backups\|100\|.*Backups\|spike\|55\|.*finished$' "the README, as an ordinary role"
sql -c 'DROP DATABASE readme' -c 'DROP ROLE reader'

matches "$(run manual docs/{tutorial,report,retraining,recipes}.md)" 'sleeper\|1\|.*finished$' "the tutorial, and the pages that go on from it"
matches "$(run teaching docs/teaching.md)" 'Accounts\|100.*Billing\|5\|too few examples to tell.*Refunds\|0\.[0-9]+.*finished$' "teaching"
matches "$(run desk docs/attach.md)" 'finished$' "the help desk's year"
sql -c 'CREATE ROLE app'
matches "$(run schemas docs/schemas.md)" 'north\|[0-9]+\|.*finished$' "views and tenants"
sql -d schemas -c 'DROP OWNED BY app' -c 'DROP ROLE app'

matches "$(run text docs/{tutorial,text,gpu}.md)" '(wete model: 20 topics.*){2}cpu\|t\|.*finished$' "word vectors and devices"
matches "$(run dictionary docs/overcomplete.md)" '\{[a-z,]*\}.*9\|[a-z]+ 0\.3.*finished$' "the overcomplete models"

test/encoders/tiny.py "$scratch" && mv "$scratch"/{wordpiece,all-MiniLM-L6-v2}
matches "$(PGOPTIONS="-c wete.encoder_path=$scratch" run encoders docs/encoders.md)" $'\n36\n.*finished$' "sentence encoders"

export PGDATABASE=desk
is "$(sql -c "SELECT count(*), count(*) FILTER (WHERE name = 'Refunds') FROM tickets_topics")" '3|1' \
	"going back undoes the split, and keeps the label"
sql -c "SET client_min_messages = warning" -c "CALL wete_attach('tickets', 'body')" \
	-c "UPDATE tickets_models SET trained_at = trained_at - interval '2 days'" \
	-c "INSERT INTO tickets SELECT 1000 + id, current_date, body FROM planted(1, 60, 8)" -c "CALL wete_refresh('tickets')"
matches "$(sql -c "TABLE new_themes")" '^5\|zq[^|]*\|[0-9.]+$' "the alert names a new theme, under an unused id"

matches "$(run alerts docs/trends.md)" '\|[0-9]: [a-z, ]+\|[01].*finished$' "alerts and a dashboard"
export PGDATABASE=alerts
is "$(sql -c "SELECT count(*) FROM tickets_alerts")" 0 "a usual day raises no alert"
sql -c "INSERT INTO tickets SELECT 1000 + id, current_date, body, 'app' FROM notes WHERE theme = 'chess'"
matches "$(sql -c "SELECT trend, class FROM tickets_alerts")" '^spike\|app$' "a flood of one topic does"
matches "$(blocks sql 'CALL|CREATE|metric' docs/trends.md | sql -f -)" 'spike\|[0-9]+\|.*(pawn|rook|queen)' "with rows that show it"

export PGDATABASE=manual
is "$(sql -c "SELECT wete_info(model) -> 'rows_used' FROM models")" 301 "the update takes yesterday's row"
matches "$(<"$scratch/report.html")" '^<!DOCTYPE html>.*"Travel".*</html>$' "the report is saved whole"

# Each topic's first phrase stands in for a language model's label.
sql -v asked="$(<"$scratch/topics.json")" >"$scratch/labels.json" <<'END'
SELECT jsonb_object_agg(key, format('It''s "%s" %s', value #>> '{phrases, 0}', key))
FROM jsonb_each(:'asked'::jsonb -> 'topics');
END
examples psql docs/recipes.md | (cd "$scratch" && sql -f -)
is "$(sql -c "SELECT count(*) FROM models, wete_topics(model) WHERE label ~ '^It''s \"[a-z ]+\" '")" 9 \
	"labels go out as JSON, and come back"

if ((pgvector)); then
	nearest="FROM thetas JOIN articles USING (id) ORDER BY theta <=> (SELECT wete_theta(model, 'pawn')::vector FROM models) LIMIT 5"
	export PGOPTIONS='-c enable_seqscan=off'
	matches "$(sql -c "EXPLAIN SELECT section $nearest")" 'Index Scan using thetas_theta_idx' "search uses the HNSW index"
	is "$(sql -c "SELECT DISTINCT section FROM (SELECT section $nearest) t")" chess "and finds the right documents"
	sql -c "CREATE TABLE embedded AS SELECT word, vector::vector FROM theme_vectors"
	is "$(sql -c "SELECT finds_themes(wete_train(body, 3, '{\"vectors\": \"embedded\"}')) FROM notes")" t \
		"word vectors can be a pgvector column"
fi

# A block is an example if a line starts as SQL does, whatever language it claims.
left_out=$(awk -v elsewhere="${elsewhere[*]}" '
	BEGIN { RS = "\001"; getline taken <ARGV[1]; ARGV[1] = ""; RS = "\n```"; n = split(elsewhere, row, " ") }
	FNR % 2 == 0 && /\n(SELECT|WITH|CALL|CREATE|ALTER|DROP|INSERT|UPDATE|DELETE|GRANT|SET|DO|TABLE|COPY) / {
		$0 = substr($0, index($0, "\n") + 1)
		found++
		if (index(taken, $0)) next
		for (i = 1; i < n; i += 3)
			if (FILENAME == "docs/" row[i] ".md" && $0 ~ row[i + 1] && system("grep -qF " FILENAME " " row[i + 2]) == 0) next
		print FILENAME ": " $0
	}
	END { print found " examples" }' "$scratch/taken" ./*.md docs/*.md)
matches "$left_out" '^[1-9][0-9]+ examples$' "no example is left out"

# GitHub makes a heading's anchor of its letters, digits and dashes.
broken=$(grep -oE '\]\([^):]+\)' ./*.md docs/*.md | while IFS=':' read -r page link; do
	IFS='#' read -r file anchor <<<"${link:2:-1}"
	file=${page%/*}/${file:-${page##*/}}
	[[ -f $file && -z $anchor ]] ||
		grep -qxF -- "$anchor" <(sed -nE '/^#+ /{s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p}' "$file") || echo "$page: $link"
done)
is "[$broken]" '[]' "no link is broken"
