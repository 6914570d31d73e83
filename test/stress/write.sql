-- Write to the attached table.  scripts/stress checks the tags at the end.
\set id random(1, 400)
\set source random(1, 300)
\set gone random(1, 400)
INSERT INTO tickets SELECT :id, body, embedding FROM embedded WHERE id = :source
ON CONFLICT (id) DO UPDATE SET body = excluded.body, embedding = excluded.embedding;
DELETE FROM tickets WHERE id = :gone;
