-- Mail, chat and posts: only what the writer said counts.
BEGIN;
SELECT no_plan();

-- What shape alone shows, with no table.
SELECT is(array_to_string(wete_tokens(replace(text, '~', E'\n'), '{"language": "english"}'), ' '), words, description)
FROM (VALUES
	('tulip~~> rook~>> pawn~spade', 'tulip spade', 'quoted lines are left out'),
	('tulip<blockquote><p>rook</p></blockquote>spade [quote=ann]pawn[/quote]', 'tulip spade', 'and so are those of HTML and forums'),
	('> rook~> pawn', 'rook pawn', 'a row that is only a quote keeps it'),
	('FYI, please see below.~~Sent from my phone~~> Hi Ann,~> rook pawn', 'rook pawn', 'and so does one with only a cover note'),
	('tulip~>5 days of frost', 'tulip days frost', 'a comparison is no quote'),
	('tulip~~Am 3. Januar 2024 um 10:15 schrieb Ann Lee <~ann@example.org>:~> rook', 'tulip', 'a wrapped reply line'),
	('tulip~~2024 m. sausio 3 d. 10:15 Ann Lee rašė:~> rook', 'tulip', 'one in a language with no list'),
	('tulip~~On Jan 3, 2024, at 10:15, Ann Lee wrote:~~rook', 'tulip', 'one with no quote marks after it'),
	('tulip~On Jan 3, 2024 at 10:15, Ann <ann@example.org> wrote: rook', 'tulip', 'one that the quote runs on from'),
	('tulip~The log at 10:15 on 2024-01-03 shows:~frost', 'tulip log shows frost', 'a dated sentence is prose'),
	('From: Ann Lee~Sent: Monday, March 4, 2024 9:30 AM~To: Omar Vance; Ida Brook~Subject: RE: FW: tulip~Importance: High~~spade [cid:a.png@01D9.5A7C]',
	 'tulip spade', 'a header goes, and its subject stays'),
	('Nuo: Ann Lee~Išsiųsta: 2024-03-04 09:30~Kam: Omar Vance~Dalykas: tulip bulb~~spade', 'tulip bulb spade', 'in a language with no list'),
	('发件人：Ann Lee~发送时间：2024年3月4日 9:30~收件人：Omar Vance~主题：回复：tulip~~spade', 'tulip spade', 'with full-width colons'),
	('tulip<div>De : Ann Lee</div><div>Envoyé : lundi 4 mars 2024 09:30</div><div>À : Omar</div><div>Objet : RE: rook</div>pawn', 'tulip',
	 'what follows the header of a reply is a quote'),
	('tulip~~-----Original Message-----~From: ann@example.org~Date: 4 Mar 2024 09:30~Subject: Fwd: rook~~pawn', 'tulip rook pawn', 'what is forwarded is not'),
	('tulip~~---- Forwarded message ----~From: ann@example.org~Date: 4 Mar 2024 09:30~Subject: rook~~pawn', 'tulip rook pawn', 'even if only a rule says so'),
	('tulip bulb~From: ann@example.org~Date: 4 Mar 2024 09:30~Subject: tulip bulb~~spade', 'tulip bulb tulip bulb spade', 'nor is a mail under its own title'),
	('FYI~~Begin forwarded message:~~> From: Ann Lee <ann@example.org>~> Date: 4 March 2024 at 09:30~> Subject: Re: rook~> To: Omar~>~> pawn~>> queen',
	 'rook pawn', 'nor a forward that is set as a quote'),
	('tulip~~Anfang der weitergeleiteten Nachricht:~~> Von: Ann Lee <ann@example.org>~> Datum: 4. März 2024~> Betreff: rook~>~> pawn', 'tulip rook pawn', 'in any language'),
	('tulip<div>Begin forwarded message:</div><blockquote type="cite"><b>From:</b> Ann Lee &lt;ann@example.org&gt;<br><b>Subject:</b> rook<br></blockquote><blockquote>pawn</blockquote>',
	 'tulip rook pawn', 'or in HTML'),
	('Hi Omar,~Yours to mend.~Regards,~Ida Brook~Head Gardener~~From: Ann Lee~Sent: 4 March 2024 09:30~To: Ida~Subject: rook~~pawn', 'mend rook pawn', 'a mere note forwards a mail'),
	('The tulip that you asked about is dead.~~From: Ann Lee~Sent: 4 March 2024 09:30~To: Ida~Subject: rook~~pawn', 'tulip asked dead', 'but a reply quotes it'),
	('A visitor to the tulip site has written to you~~From: Ann Lee <ann@example.org>~Date: 4 March 2024 09:30~Subject: rook~~pawn', 'visitor tulip site written rook pawn',
	 'the mail of a web form is no quote'),
	('[9:30 AM] Ann Lee~tulip~[9:31 AM] Omar Vance~spade', 'tulip spade', 'a speaker on a line of their own'),
	('[9:30] Tulip Dead~[9:31] Spade Lost', 'tulip dead spade lost', 'but not the lines of a diary'),
	('04/03/2024, 09:30 - Ann Lee: tulip~04/03/2024, 09:31 - Omar Vance: <Media omitted>', 'tulip', 'a placeholder among a chat''s lines'),
	('王经理，您好：~~tulip', 'tulip', 'a greeting after the name'),
	('Name: Ann Lee~Email: ann@example.org~Subject: tulip~Message: spade broke', 'tulip spade broke', 'a contact form keeps its message'),
	('ssl: mend a leak~~Signed-off-by: Ann Lee <ann@example.org>~Fixes: #12', 'ssl mend leak', 'trailers'),
	('Dear Mr. van Lee,~~tulip~~Kind regards,~Omar Vance~Head Gardener~~PS: the hedge also needs a good trim.', 'tulip ps hedge needs good trim', 'a greeting and a signature'),
	('Hi,~tulip~~This mail is confidential, and intended for its addressee. Tell the sender of any error.', 'tulip', 'a disclaimer'),
	('Hi Ann, the tulip died. Thanks, Omar', 'tulip died', 'on one line'),
	('Sveiki, Ann,~~tulip~~Su pagarba,~Omar Vance', 'tulip', 'in a language with no list'),
	('Здравствуйте, Иван!~tulip~thanks & regards,~ann lee', 'tulip', 'a name after a comma, or in lower case'),
	(U&'\FEFFHi Ann and Omar, tulip died. Best, Ida', 'tulip died', 'after a byte order mark'),
	('田中様~tulip', 'tulip', 'with a title joined to the name'),
	('Hi, Ann Lee sold me a dead tulip', 'ann lee sold dead tulip', 'a name that is discussed stays'),
	('Hello World', 'hello world', 'and so does a row that only looks like a greeting'),
	('RT @ann_lee: <@U02ABCDEF> tulip :+1::skin-tone-2: <#C024BE7LR|garden> <:party:1234> <at>Ida Brook</at> <!subteam^S12|@ops> ^JK', 'tulip', 'mentions and chat codes'),
	('[04/03/24, 9:30 PM] Ann Lee: tulip', 'tulip', 'the stamp of a chat''s export'),
	('std::vector::size in `@scope` and @types/node', 'std vector size scope types node', 'code is neither'),
	('tulip spade~```~seed_rate=1 row_gap=2~```', 'tulip spade', 'pasted settings'),
	('tulip spade mulch rake~```~disk quota exceeded~```', 'tulip spade mulch rake disk quota', 'a message counts for half of the prose'),
	('tulip~org.garden.Bed.dig(Bed.java:12)~org.garden.Bed.sow(Bed.java:40)~org.garden.Main.run(Main.java:7)', 'tulip', 'a stack trace with no fence'),
	('tulip spade gives this:~> disk quota exceeded', 'tulip spade disk', 'a quote that the writer introduces is a paste'),
	('```~disk quota exceeded~```', 'disk quota exceeded', 'a row that is only a paste keeps it')
	) cases (text, words, description);

SELECT is(wete_tokens(text), '{}', format('"%s" says nothing', text))
FROM unnest('{N/A,n/a,"No comment.","I have nothing else to add, thanks","Keine Angabe","Rien à signaler",<Media omitted>,[deleted],
			  "This message was deleted","<@U02ABC> has joined the channel","Thank you so much!","Ah, that makes sense",特になし}'::text[]) text;
SELECT isnt(wete_tokens(text), '{}', format('"%s" says something', text))
FROM unnest('{"No signal","No time","Nothing works","My message was deleted","Cannot add","Not good","[urgent] tulip"}'::text[]) text;

-- A table of each kind gives the model of its plain text.
CREATE FUNCTION person(id int) RETURNS text LANGUAGE sql AS
$$ SELECT (ARRAY['Marisol', 'Tobiah', 'Anneke', 'Ravi', 'Ingrid'])[1 + id % 5] $$;
CREATE TABLE dressed AS
SELECT kind, n.id, n.body AS plain, text AS body
FROM notes n JOIN notes opener ON opener.id = 1 + n.id % 10, LATERAL (VALUES
	('threads', format(E'Hi %s,\n\n%s\n\nThanks,\n%s\n\nOn Monday, %s wrote:\n> %s %s',
					   person(n.id), n.body, person(n.id + 1), person(n.id), opener.body, word(opener.id))),
	('bare names', format(CASE n.id % 2 WHEN 0 THEN E'Hello %s\n%s' ELSE '%s, %s' END, person(n.id), n.body)),
	('signatures', CASE WHEN n.id % 20 = 0 THEN format(E'%s\n-- \n%s\nhead of the western orchard branch', n.body, person(n.id)) ELSE n.body END),
	('chat', format('@%s %s :%s_face:', person(n.id), n.body, word(n.id % 4))),
	('templates', CASE WHEN n.id % 3 = 0 THEN format(E'### Problem\n%s\n\n**Severity**\n\nminor\n\nBrowser: Firefox 121.0\nSystem: Debian 12.4', n.body) ELSE n.body END)
	) kinds (kind, text);
CREATE TABLE trained AS SELECT kind, wete_train(body, 3) AS model FROM dressed GROUP BY kind;
CREATE VIEW threads AS SELECT id, body FROM dressed WHERE kind = 'threads';
CREATE FUNCTION model_of(text) RETURNS wete LANGUAGE sql AS 'SELECT model::text::wete FROM trained WHERE kind = $1';

SELECT ok(bool_and(wete_theta(model, body) = wete_theta(m(), plain)), kind || ' change neither training nor scoring')
FROM dressed JOIN trained USING (kind) GROUP BY kind;
SELECT ok(array_agg(passage) @> ARRAY['hi marisol', '... wrote:'] AND bool_or(passage LIKE '%' || word(1)), 'wete_boilerplate lists what was left out')
FROM wete_boilerplate(model_of('threads'));
SELECT is(wete_terms(model_of('templates'), E'### Problem\ntulip\n### Spade\nrake'), '{tulip,spade,rake}', 'a heading that does not recur is prose');

-- People who are discussed.
CREATE TABLE discussed AS
SELECT wete_train(CASE WHEN id % 15 = 0 THEN plain || ' and Marisol was rude' ELSE body END, 3) AS model FROM dressed WHERE kind = 'threads';
SELECT is(wete_terms(model, 'Hi Marisol, the tulip that Marisol sent died. Marisol?'), '{tulip,marisol}', 'a name counts only where it is discussed') FROM discussed;
SELECT is(documents, 20::bigint, 'in training too') FROM discussed, wete_vocabulary(model) WHERE word = 'marisol';

-- A quote counts once, even in rows that have nothing else.
SELECT is(documents, 1::bigint, description)
FROM (VALUES ('tulip heron', 'a quote of another row is not counted again'), ('tulip', 'one whose original is missing counts once')) cases (first, description),
	 wete_vocabulary((SELECT wete_train(body, 3, '{"min_df": 1}')
					  FROM (SELECT body FROM notes UNION ALL SELECT first
							UNION ALL SELECT format(E'Thanks, %s!\n\n> tulip heron', person(i)) FROM generate_series(1, 5) i) rows))
WHERE word = 'heron';

-- In a large table whose replies keep to their quotes' subjects, a quote may help.
CREATE TABLE heeding AS
SELECT step, wete_train(format(E'%s\n> %s', a.body, b.body), 12) AS model
FROM (VALUES (12), (13)) steps (step), planted(12, 700, 12) a JOIN planted(12, 720, 12) b ON true WHERE b.id = a.id + step GROUP BY step;
SELECT is(cardinality(wete_terms(model, format(E'%s %s\n> %s %s', word(0), word(1), word(first), word(first + 1)))), terms, description)
FROM heeding JOIN (VALUES (12, 1, 4, 'where replies echo their quotes, one that shares a word counts'),
						  (12, 31, 2, 'but not one that shares none'),
						  (13, 1, 2, 'nor any in a table where they do not')) cases (step, first, terms, description) USING (step);

SELECT results_eq($$SELECT wete_topic(model, wete_doc(text, '{1,0,0}'::real[])) IS NULL FROM unnest('{No comment,heron}'::text[]) text,
	(SELECT wete_train(wete_doc(body, ARRAY[(id % 3 = 0)::int, (id % 3 = 1)::int, (id % 3 = 2)::int]::real[]), 3) AS model FROM notes) t$$,
	'VALUES (true), (false)', 'an embedding gives a topic to unknown words, but not to a non-answer');

-- Options, and every way of training.
SELECT ok(words_of(model) @> '{marisol}' AND NOT words_of(model) && ARRAY['hi', word(1)], '"mentions": "keep" keeps only the names')
FROM (SELECT wete_train(body, 3, '{"mentions": "keep"}') AS model FROM threads) t;
SELECT is(wete_terms(model::text::wete, E'Hi Marisol,\ntulip\n> ' || word(1)), ARRAY['hi', 'tulip', word(1)], '"boilerplate": "keep" keeps the rest')
FROM (SELECT wete_train(body, 3, '{"boilerplate": "keep", "max_df": 1}') AS model FROM threads) t;
SELECT is(wete_tokens('@united @delta tulip', '{"keep_words": ["united"]}'), '{united,tulip}', 'keep_words rescues one name');
SELECT fails($$SELECT wete_train(body, 3, '{"mentions": "drop", "tokeniser": 2}') FROM notes$$, '22023', 'cannot drop', 'edition 2 knows no mentions');
SELECT is(digest(wete_train(sample::text::wete_corpus, 3)), digest(model_of('threads')), 'stored shards give the same model')
FROM (SELECT wete_sample(body) AS sample FROM threads GROUP BY id % 4) shards;
SELECT is(words_of(wete_update(model_of('threads'), body)), words_of(m()), 'an update reads alike') FROM threads;
SELECT is(words_of(wete_retrain(model_of('threads'), body)), words_of(m()), 'and so does a retraining') FROM threads;

CREATE TABLE second AS SELECT wete_train(body, 3, '{"tokeniser": 2}') AS model FROM threads;
SELECT ok(words_of(model) @> '{marisol}', 'edition 2 reads names as words') FROM second;
SELECT is(digest(wete_train(sample, 3, '{"tokeniser": 2}')), (SELECT digest(model) FROM second), 'and a sample of edition 3 serves it')
FROM (SELECT wete_sample(body) AS sample FROM threads) s;
SELECT is(wete_info(wete_train(sample::text::wete_corpus, 3)) #> '{editions,tokeniser}', '2', 'a sample of edition 2 gives a model of edition 2')
FROM (SELECT wete_sample(body, '{"tokeniser": 2}') AS sample FROM threads) s;

SET LOCAL parallel_setup_cost = 0;
SET LOCAL parallel_tuple_cost = 0;
SET LOCAL min_parallel_table_scan_size = 0;
SELECT matches(plan_of('SELECT wete_train(body, 3) FROM threads'), 'Partial', 'workers can read the rows');
CREATE TABLE in_parallel AS SELECT wete_train(body, 3) AS model FROM threads;
SELECT is(digest(model), digest(model_of('threads')), 'and give the same model') FROM in_parallel;

SELECT finish();
ROLLBACK;
