-- What turn.sql checks its answers against.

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
