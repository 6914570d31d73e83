#!/bin/bash
# The recipes that use a language model, as docs/recipes.md gives them.  The model
# is a stand-in that knows the themes; "bench/run compare --blend" uses a real one.
. test/tap.bash

mkdir "$scratch/scripts"
cp scripts/embed_words.py "$scratch/scripts"
sql -c "SELECT json_object_agg(word, vector) FROM theme_vectors" >"$scratch/known.json"
cat >"$scratch/sentence_transformers.py" <<END
import array, json
class SentenceTransformer:
    def __init__(self, name):
        self.known = json.load(open("$scratch/known.json"))
    def encode(self, words, batch_size):
        return [array.array("f", self.known.get(word, [0.5] * 8)) for word in words]
END
export PYTHONPATH=$scratch

createdb embedding
export PGDATABASE=embedding
sql -c "CREATE TABLE articles AS SELECT body || repeat(' crème', (id % 9 = 0)::int) AS body FROM notes;
		ALTER TABLE models RENAME m TO model; UPDATE models SET model = (SELECT wete_train(body, 3) FROM articles)"
recipes_without() {
	blocks psql "$1" docs/recipes.md | sed 's/, 10, /, 3, /' | (cd "$scratch" && sql -v ON_ERROR_STOP=1)
}

echo '{"2": "Rock '"'n'"' roll"}' >"$scratch/labels.json"
recipes_without minilm
is "$(sql -c "SELECT wete_topic_name(model, 2) FROM models")" "Rock 'n' roll" "labels are read from a file"

is "$(recipes_without labels.json && echo finished)" finished "the vocabulary is embedded"
is "$(sql -c "SELECT wete_info(model) -> 'vector_coverage', wete_info(model) #>> '{options,word_vectors}',
					 finds_themes(model) FROM models")" '1.0000|blend|t' "and its model has a vector for every word"

embed() {
	python3 scripts/embed_words.py any 2>&1
}
is "$(printf '"a ""b"", c"\n' | embed)" '"a ""b"", c","{0.5,0.5,0.5,0.5,0.5,0.5,0.5,0.5}"' "a word stays text"
is "$(printf '\xef\xbb\xbfpawn\r\n\r\ncrème\r\n' | embed)" "$(printf 'pawn\ncrème\n' | embed)" "a byte-order mark and CRLF"
matches "$(printf 'cr\xe8me\n' | embed)" 'must be CSV in UTF-8' "another encoding"
matches "$(printf 'pawn\n' | iconv -t UTF-16LE | embed)" 'must be CSV in UTF-8' "UTF-16"
matches "$(printf 'pawn,3\n' | embed)" 'one column' "more columns"
