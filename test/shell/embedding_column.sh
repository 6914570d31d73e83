#!/bin/bash
# scripts/embed, and docs/embeddings.md from end to end.  The model is a
# stand-in that adds up the themes' word vectors.
. test/tap.bash

sql -c "SELECT json_object_agg(word, vector) FROM theme_vectors" >"$scratch/known.json"
cat >"$scratch/sentence_transformers.py" <<END
import array, json, os
class SentenceTransformer:
    def __init__(self, name):
        self.known = json.load(open("$scratch/known.json"))
        self.size = 4 if name == "small" else 8
        self.batches = int(os.environ.get("STOP_AFTER", 1000))
    def encode(self, texts, batch_size):
        self.batches -= 1
        if self.batches < 0:
            raise KeyboardInterrupt
        words = ([self.known.get(word, [0.5] * 8) for word in text.split()] for text in texts)
        return [array.array("f", map(sum, zip(*vectors)))[: self.size] for vectors in words]
END
export PYTHONPATH=$scratch PYTHONDONTWRITEBYTECODE=1

createdb embedding_column
export PGDATABASE=embedding_column
embed() {
	scripts/python test/shell/requirements.txt scripts/embed "$@" 2>&1
}

sql -c "DROP TABLE models; CREATE TABLE tickets AS SELECT id, body FROM notes"
matches "$(STOP_AFTER=2 embed tickets --batch 50)" '100/300.*run the same command' "a stop shows how far it came"
is "$(sql -c "SELECT count(embedding) FROM tickets")" 100 "and loses no finished batch"
matches "$(STOP_AFTER=4 embed tickets --batch 50)" '300/300' "the same command does only what is left"

pgvector=$(sql -c "SELECT count(*) FROM pg_available_extensions WHERE name = 'vector'")
skip='^$'
((pgvector)) || skip='EXISTS vector'
matches "$(blocks sql "$skip" docs/embeddings.md | sed 's/, 100)/, 3)/' | sql -v ON_ERROR_STOP=1 -f - && echo finished)" \
	'"dimensions": 8.*finished$' "the page's SQL runs"
is "$(sql -c "SELECT finds_themes(model) FROM models")" t "and its model finds the themes"

if ((pgvector)); then
	for type in vector halfvec; do
		sql -c "ALTER TABLE tickets ADD $type $type(8)"
		embed tickets body "$type" >/dev/null
		is "$(sql -c "SELECT finds_themes(wete_train(wete_doc(body, $type::real[]), 3)), count($type) FROM tickets")" 't|300' \
			"a column of $type"
	done
fi

sql <<'END'
CREATE TABLE "Odd %s; table" (id int, "the ""text""" varchar) PARTITION BY HASH (id);
CREATE TABLE even PARTITION OF "Odd %s; table" FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE odd PARTITION OF "Odd %s; table" FOR VALUES WITH (MODULUS 2, REMAINDER 1);
INSERT INTO "Odd %s; table" SELECT id, body || ' it''s' FROM notes UNION ALL VALUES (0, NULL), (0, ' ');
END
odd=('"Odd %s; table"' 'the "text"' 'its %s')
filled='SELECT count("its %s") FROM "Odd %s; table"'
embed "${odd[@]}" --rows 40 >/dev/null
is "$(sql -c "$filled")" 40 "--rows embeds a part of a table, which needs no key or plain names"
matches "$(embed "${odd[@]}" --model small)" '8 dimensions, and this model gives 4' "another model's size is refused"
embed "${odd[@]}" >/dev/null
is "$(sql -c "$filled")" 300 "blank rows are passed over"
matches "$(embed missing)" 'no table missing' "a wrong table"
matches "$(embed tickets words)" 'no column "words"' "a wrong column"
