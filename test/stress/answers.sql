-- One of the calls in answer().  A wrong answer divides by zero.
\set seed random(1, 8)
\set question random(1, 7)
SELECT 1 / coalesce(answer(question, model, seed) = answer, false)::int FROM answers JOIN expected USING (seed) WHERE seed = :seed AND question = :question;
