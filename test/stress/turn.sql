-- Train, score and cancel.  A wrong answer divides by zero.
\set seed random(1, 8)
\set wait random(400, 800)
SELECT 1 / ((SELECT digest(wete_train(body, 3, options(:seed, 16))) FROM notes) = digest(model))::int FROM expected WHERE seed = :seed;
SELECT 1 / (thetas(model) = thetas)::int FROM expected WHERE seed = :seed;
SET statement_timeout = :wait;
CALL train_until_cancelled();
RESET statement_timeout;
