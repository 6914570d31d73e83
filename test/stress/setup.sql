-- What the clients' scripts work on, and check their answers against.

CREATE FUNCTION options(seed int, steps int) RETURNS jsonb LANGUAGE sql AS
$$ SELECT jsonb_build_object('seed', seed, 'steps', steps) $$;

CREATE FUNCTION thetas(model wete) RETURNS text LANGUAGE sql AS
$$ SELECT md5(string_agg(wete_theta(model, body)::text, '' ORDER BY id)) FROM notes $$;

SET wete.device = cpu;
CREATE TABLE expected AS
SELECT seed, model, thetas(model)
FROM (SELECT seed, wete_train(body, 3, options(seed, 16)) AS model FROM notes, generate_series(1, 8) seed GROUP BY 1) t;

CREATE PROCEDURE train_until_cancelled() LANGUAGE plpgsql AS $$
BEGIN
	PERFORM wete_train(body, 3, options(0, 100000000)) FROM notes;
	RAISE 'the training was not cancelled';
EXCEPTION WHEN query_canceled THEN
END $$;

CREATE TABLE embedded AS
SELECT id, theme, body, date '2020-01-01' + id AS at,
	   (SELECT wete_mean(vector) FROM unnest(string_to_array(body, ' ')) word JOIN theme_vectors USING (word)) AS embedding
FROM notes;

CREATE FUNCTION answer(question int, model wete, seed int) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	trained wete;
BEGIN
	CASE question
	WHEN 1 THEN
		SELECT wete_train(wete_doc(body, embedding), 3, options(seed, 16)) INTO trained FROM embedded;
		RETURN (SELECT md5(string_agg(wete_theta(trained, wete_doc(body, embedding))::text, '' ORDER BY id)) FROM embedded);
	WHEN 2 THEN
		RETURN (SELECT digest(wete_train(body, NULL, options(seed, 16))) FROM notes);
	WHEN 3 THEN
		RETURN (SELECT digest(wete_retrain(model, body, options(seed, 16))) FROM notes WHERE id > 30);
	WHEN 4 THEN
		RETURN (SELECT md5(string_agg(wete_fit(model, body)::text, '' ORDER BY id)) FROM notes);
	WHEN 5 THEN
		RETURN digest(wete_cut(model, 2))
			|| (SELECT string_agg(wete_topic_name(model, topic), '' ORDER BY topic) FROM wete_topics(model))
			|| (SELECT string_agg(wete_node_name(model, node), '' ORDER BY node) FROM wete_hierarchy(model))
			|| (SELECT string_agg(phrase, '' ORDER BY topic, rank) FROM wete_key_phrases(model));
	WHEN 6 THEN
		RETURN (SELECT wete_effect(wete_theta(model, body), at ORDER BY id) FROM embedded);
	WHEN 7 THEN
		RETURN (SELECT md5(wete_report_agg(model, wete_doc(body, NULL, id::text, at, theme))) FROM embedded);
	END CASE;
END $$;

CREATE TABLE answers AS
SELECT question, seed, answer(question, model, seed) FROM expected, generate_series(1, 7) question;

CREATE TABLE tickets (id int PRIMARY KEY, body text, embedding real[]);
INSERT INTO tickets SELECT id, body, embedding FROM embedded;
CALL wete_attach('tickets', 'body', 3, 'embedding', options(1, 16));

CREATE PROCEDURE check_tags() LANGUAGE plpgsql AS $$
DECLARE
	model wete := wete_current_model('tickets');
BEGIN
	IF EXISTS (SELECT FROM tickets r FULL JOIN tickets_tags t USING (id)
			   WHERE r.id IS NULL OR t.topic IS DISTINCT FROM wete_topic(model, wete_doc(body, embedding))) THEN
		RAISE 'the tags are not those of the newest model';
	END IF;
END $$;
