-- What a user sees, word for word.
CREATE TABLE articles (body text);
INSERT INTO articles
SELECT words[1 + i % 4] || ' and the ' || words[1 + i / 4 % 4] || ' of ' || words[1 + i / 16 % 4]
FROM (VALUES ('{tulip,compost,spade,hedge}'::text[]), ('{bishop,gambit,pawn,rook}')) themes (words),
	 generate_series(0, 63) i;

CREATE TABLE models AS SELECT wete_train(body, 2) AS model FROM articles;
SELECT split_part(model::text, E'\n', 1) AS summary FROM models;
SELECT ARRAY(SELECT word FROM unnest(words) word ORDER BY 1) AS words, round(share::numeric, 1) AS share
FROM models, wete_topics(model, 4) ORDER BY 1;

SELECT wete_train(body, 2, '{"max_documents": 50}') IS NOT NULL AS trained FROM articles;
SELECT wete_train(body, 2, '{"seed_words": [["pawn", "zzyzx"]]}') IS NOT NULL AS trained FROM articles;
SELECT wete_train(body, 20) FROM articles;
SELECT wete_train(body, 2, '{"sead": 1}') FROM articles;
SELECT wete_train(body, 2, '{"max_df": 50}') FROM articles;
SELECT wete_train('of the', 2) FROM articles;
SELECT wete_topic_vector(model, 3) FROM models;
SELECT left(model::text, 300)::wete FROM models;

CREATE TABLE vectors AS
SELECT * FROM wete_parse_vectors(E'tulip 1 0\ncr\\350me 1 1\npawn 0 1'::bytea);
SELECT wete_train(body, 2, '{"vectors": "vectors"}') IS NOT NULL AS trained FROM articles;
DROP TABLE articles, models, vectors;

-- Embeddings that belong to other rows, a recipe that uses none, and too few.
CREATE TEMP TABLE misjoined AS
SELECT wete_doc((ARRAY['tulip spade', 'pawn rook'])[1 + i % 2] || ' no' || i, ARRAY[sin(i * i), cos(i * i * i), sin(i * 7)]::real[]) AS doc
FROM generate_series(1, 200) i;
SELECT wete_train(doc, 2) IS NULL FROM misjoined;
SELECT wete_train(doc, 2, '{"recipe": "paper"}') IS NULL FROM misjoined;
SELECT wete_train(wete_doc((doc).body, CASE WHEN (doc).body LIKE 'pawn%' THEN (doc).embedding END), 2) IS NULL FROM misjoined;
