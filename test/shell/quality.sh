#!/bin/bash
# Floors for quality on real text: the manual's paragraphs, labelled by chapter.
#
# Each figure is the mean of three seeds, on paragraphs that training did not see.
# The floors are 2 to 10% worse than what PostgreSQL 15's manual gives.
. test/tap.bash

manual=$(scripts/manual) || {
	echo "Bail out! no manual"
	exit 1
}
createdb quality
export PGDATABASE=quality PGOPTIONS='-c jit=off -c client_min_messages=warning'
sql -v ON_ERROR_STOP=1 -v manual="$manual" <<'SQL' || exit 1
CREATE TABLE documents (body text, page text, chapter text);
\i scripts/manual.sql

-- The first two range over every subject.  The floors were also set without the
-- chapters that start with a program's name in markup, such as libpq's.
DELETE FROM documents WHERE chapter IN ('SQL Commands', 'Release Notes', '') OR chapter LIKE '<%';
CREATE TABLE train AS SELECT * FROM documents WHERE pick(body, 4) > 0;
CREATE TABLE test AS SELECT * FROM documents WHERE pick(body, 4) = 0;

-- Vectors from all the training rows are the pretrained ones of a third of them.
CREATE TABLE few AS SELECT * FROM train WHERE pick(body, 4) = 1;
CREATE TABLE vectors AS SELECT word, wete_word_vector(model, word) AS vector
FROM (SELECT wete_train(body, 20, '{"dimensions": 48}') AS model FROM train) t, wete_vocabulary(model);

CREATE FUNCTION scores(rows regclass, topics int, options jsonb, OUT purity int, OUT perplexity int) LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE format($q$
		WITH trained AS MATERIALIZED (
			SELECT seed, wete_train(body, $1, $2 || jsonb_build_object('seed', seed)) AS model
			FROM %s, generate_series(1, 3) seed GROUP BY seed)
		SELECT 1000 * avg((e).purity), avg((e).perplexity)
		FROM (SELECT wete_evaluate(model, body, chapter) AS e FROM trained, test GROUP BY seed) t$q$, rows)
	INTO purity, perplexity USING topics, options;
END $$;
SQL

# floors ROWS TOPICS OPTIONS PURITY PERPLEXITY DESCRIPTION, with purity in thousandths
floors() {
	local got
	got=$(sql -c "SELECT purity >= $4, perplexity <= $5, * FROM scores('$1', $2, '$3')")
	echo "# $6: $got"
	matches "$got" '^t\|t\|' "$6"
}

floors train 60 '{}' 322 760 "the default recipe"
floors train NULL '{}' 310 780 "with a count of its own"
floors few 20 '{}' 225 795 "on a small table"

paper='"recipe": "paper", "dimensions": 48, "hidden": 64, "steps": 400'
floors few 20 "{$paper, \"vectors\": \"vectors\", \"word_vectors\": \"frozen\"}" 190 1500 "WeTe"
floors few 20 "{$paper, \"vectors\": \"vectors\", \"word_vectors\": \"finetune\"}" 192 820 "WeTe(F)"
floors few 20 "{$paper, \"word_vectors\": \"random\"}" 168 850 "WeTe(N)"

# Each list of seeds is a small theme, among many topics that could take it.
seeds='[["vacuum"], ["kerberos", "gssapi"], ["tablespace"], ["locale", "collation"], ["standby"], ["json"], ["trigger"], ["checkpoint"]]'
is "$(sql -c "SELECT array_agg(wete_topic(model, list::text) ORDER BY n)
	FROM (SELECT wete_train(body, 80, '{\"seed_words\": $seeds}') AS model FROM train) t,
		 jsonb_array_elements('$seeds') WITH ORDINALITY l (list, n)")" '{1,2,3,4,5,6,7,8}' "seeded topics keep their seed words"
