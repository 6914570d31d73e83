#!/bin/bash
# The report, in a browser.
. test/tap.bash

if ! command -v chromium >/dev/null; then
	trap 'echo "1..0 # SKIP needs chromium"' EXIT
	exit
fi
trap - EXIT

# A browser would take "<b x y>" for a tag, but wete takes it for prose, and so quotes it.
sql >"$scratch/awkward.html" <<'END'
SELECT wete_report(
	wete_label(wete_label(model, wete_topic(model, 'pawn'), '</script><img src=x onerror=alert(1)> "é" \'),
			   wete_topic(model, 'fare'), 'Trains'),
	ARRAY(SELECT body FROM notes WHERE id < 10) || ARRAY[NULL, '',
		'<!--<script x y> ROOK</script x y>, "pawn" & <b x y>bishop</b> 车票 🌷 gambit knight queen endgame blunder opening fare'])
FROM (SELECT wete_train(string_to_array(body, ' ') || CASE theme WHEN 'garden' THEN '<i>''@DATA@"</script>' END, 3) AS model
	  FROM notes) t;
END
sql >"$scratch/many.html" <<'END'
CREATE TEMP TABLE many AS SELECT wete_train(body, 200, '{"steps": 8}') AS model FROM planted(200, 2000, 10);
SELECT wete_report(wete_label(model, topic, array_to_string(words, ' ')))
FROM many, LATERAL (SELECT * FROM wete_topics(model, 15) ORDER BY share DESC LIMIT 1) largest;
END
# Chess comes last, trains stop, and gardens are all in one class.
sql >"$scratch/table.html" <<'END'
SELECT wete_report_agg(
	wete_label(m(), jsonb_build_object(wete_topic(m(), 'pawn'), '=Chess()', wete_topic(m(), 'fare'), 'Trains', wete_topic(m(), 'lawn'), 'Gardens')),
	wete_doc(body, id => '"><b>/' || id, class => CASE WHEN theme = 'garden' OR id % 4 = 0 THEN '<i>out' ELSE '+in' END,
			 at => date '2025-01-01' + CASE theme WHEN 'chess' THEN 200 + id / 2 WHEN 'train' THEN id / 2 ELSE id END),
	'{"title": "</title><b>Desk", "link": "https://example.com/?id={id}"}')
FROM (TABLE notes UNION ALL SELECT 300 + i, 'none', 'flour butter' FROM generate_series(1, 60) i) rows;
END
# Six topics of 30 rows a day.  One spikes on 31 January, one rises from then on, and one is new on 10 February.
# So the shares of the others fall.
sql >"$scratch/changes.html" <<'END'
CREATE TEMP TABLE texts AS SELECT * FROM planted(6, 1200, 12);
CREATE TEMP TABLE six AS SELECT wete_train(body, 6) AS model FROM texts;
SELECT wete_report_agg(
	wete_label(model, (SELECT jsonb_object_agg(wete_topic(model, word(30 * i)), repeat('A name that goes on and on. ', 3) || i) FROM generate_series(0, 5) i)),
	wete_doc('Q&amp;A ' || body, at => date '2025-01-01' + day, class => CASE WHEN id / 6 < 30 AND id / 6 % 2 = 0 THEN 'web' ELSE '<i>app' END))
FROM six, texts, generate_series(0, 41) day
WHERE id / 6 < CASE topic WHEN 0 THEN 60 WHEN 1 THEN 30 + 90 * (day = 30)::int WHEN 2 THEN 30 + 2 * greatest(day - 30, 0)
						  WHEN 3 THEN 30 * (day >= 40)::int ELSE 30 END;
END
scripts/python test/browser/requirements.txt test/browser/report.py "$scratch"/{awkward,many,table,changes}.html
