-- Retrain the attached table beside its writers.  Two refreshes at once are an error.
\set seed random(1, 8)
SELECT pg_try_advisory_lock(1)::int AS alone \gset
\if :alone
CALL wete_refresh('tickets', options => options(:seed, 16));
SELECT pg_advisory_unlock(1);
\endif
