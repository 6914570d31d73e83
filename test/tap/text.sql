-- Text as people write it: scripts, accents, links, markup and digits.
BEGIN;
SELECT plan(51);

SELECT is(array_to_string(wete_tokens(body, '{"language": "none"}'), ' '), words, description)
FROM (VALUES
	('Tulip, SPADE; tulip', 'tulip spade tulip', 'case and punctuation'),
	('write-ahead shared_buffers John''s John’s', 'write ahead shared buffers john john', 'hyphens and apostrophes'),
	('ticket 2031 14 884120937755 mp3', 'ticket mp3', 'bare numbers'),
	('3.14 1,000 10th 5kg v2 ٢٠٣١ ２０３１ ½ 3rdparty', 'v2 3rdparty', 'other numbers'),
	(repeat('a', 101) || ' pawn', 'pawn', 'a run too long to be a word'),

	(U&'cre\0300me cr\00E8me CR\00C8ME', 'crème crème crème', 'accents, composed or not'),
	('ＴＵＬＩＰ ﬁsh Windows™', 'tulip fish windows', 'compatibility forms'),
	(U&'com\00ADpost \FEFFtulip\200Bspade rake\00A0lawn', 'compost tulip spade rake lawn', 'invisible characters'),
	('ΛΌΓΟΣ λόγος Straße', 'λόγος λόγος straße', 'spelling survives lowering'),
	(U&'\0130SKELE I\0307SKELE i\0307skele', 'iskele iskele iskele', 'no stray dot on a Turkish i'),
	('tulip🌷spade — «pawn»…rook', 'tulip spade pawn rook', 'emoji and punctuation past ASCII'),
	('الْقِطَار القطـــار', 'القطار القطار', 'Arabic vowel marks and lengthening'),
	('रेलगाड़ी स्टेशन पहुँची।', normalize('रेलगाड़ी स्टेशन पहुँची', NFC), 'Devanagari keeps its marks'),
	('ரயில் நிலையம்', 'ரயில் நிலையம்', 'so does Tamil'),
	('기차역 승차권', '기차역 승차권', 'Korean'),
	('น้ำตาล', 'น้ำตาล', 'the Thai vowel AM stays whole'),

	('see https://shop.example.org/a/b?x=1&y=two#top now', 'see now', 'a link'),
	('(HTTP://EXAMPLE.ORG/PATH) ftp://u:pw@host/file www.example.de/seite pawn', 'pawn', 'other schemes, or none'),
	('bit.ly/abc example.com mail.example.edu Amazon.com', 'amazon', 'bare hosts'),
	('[tulip](https://example.org/crème) spade', 'tulip spade', 'a Markdown link'),
	('车票https://example.org/abc火车', '车票 火车', 'a link with no space round it'),
	('write ann.lee+x@mail.example.co.uk or mailto:bob@example.org', 'write or', 'e-mail addresses'),
	('pawn.Rook and/or tulip:spade lawn@home', 'pawn rook and or tulip spade lawn home', 'things that are not links'),

	('<div class="lead">tulip&nbsp;<b>compost</b></div>', 'tulip compost', 'HTML'),
	('pawn < bishop, rook<knight and queen or king>pawn', 'pawn bishop rook knight and queen or king pawn', 'comparisons'),
	(E'<a title="a > b"\n href=''/x''>tulip</a><br/><td nowrap>lawn', 'tulip lawn', 'attributes'),
	('<!DOCTYPE html><?xml v="1"?><!-- a <b>note</b> --><![CDATA[tulip]]>', 'tulip', 'declarations and comments'),
	('<STYLE>p { color: red }</STYLE>tulip<script src="x">if (aa<bb) go()</script>', 'tulip', 'scripts and styles'),
	('cr&egrave;me cr&#232;me CR&#xC8;ME stra&szlig;e', 'crème crème crème straße', 'character references'),
	('&lt;b&gt;tulip&lt;/b&gt;&amp;nbsp;spade&mdash;lawn', 'tulip spade lawn', 'escaped markup'),
	('salt&pepper fish &amp; chips &#0; &#xD800; &#99999999; &', 'salt pepper fish chips', 'stray ampersands')
) cases (body, words, description);

SELECT ok(words_of(model) @> '{车票,今天}' AND NOT words_of(model) @> '{火车站今天出售车票}'
		  AND valid(wete_theta(model, '车票'), 3), 'Chinese')
FROM with_sample('火车站今天出售车票') model;
SELECT ok(words_of(model) @> '{庭,花}' AND NOT words_of(model) && '{に,を,庭に赤い花を植えました}', 'Japanese')
FROM with_sample('庭に赤い花を植えました') model;
SELECT ok(words_of(model) @> '{ซื้อ,ตั๋ว,สถานี}' AND valid(wete_theta(model, 'รถไฟ'), 3), 'Thai')
FROM with_sample('ฉันซื้อตั๋วรถไฟที่สถานี') model;
SELECT ok(words_of(with_sample('وصل القطار إلى المحطة 2031')) @> '{القطار,المحطة}', 'Arabic');
SELECT ok(wete_theta(model, 'crème') = wete_theta(model, U&'cre\0300me') AND cardinality(words_of(model)) = 37,
	'an accent is one word however it was typed in training')
FROM unnest(ARRAY['crème', U&'cre\0300me']) form, with_sample(form) model;
SELECT ok(wete_theta(model, 'IRMAK İSKELE') = wete_theta(model, 'ırmak iskele') AND words_of(model) @> '{ırmak,iskele}',
	'Turkish')
FROM with_sample('IRMAK İSKELE', '{"language": "turkish"}') model;
SELECT is(wete_tokens('IRMAK Irmak'), '{irmak,irmak}', 'elsewhere I is i');

SELECT is(words_of(wete_train(body || repeat(' https://shop.example.org/item?id=' || id || '&ref=mail', id % 2), 3)),
	words_of(m()), 'links add no words') FROM notes;
SELECT is(wete_theta(m(), 'https://tulip.example.org/compost'), NULL, 'a link alone has no theta');
SELECT is(wete_theta(m(), '<div class="lead">tulip&nbsp;<b>compost</b></div>'), wete_theta(m(), 'tulip compost'),
	'markup leaves theta alone');
SELECT is(cardinality(wete_tokens(repeat(unit, 200000) || ' pawn', '{"language": "none"}')) > 0, true,
	'no quadratic scan of ' || unit)
FROM unnest(ARRAY['<a ', '<!--', '<script>', 'a.', 'a@', '&amp;', '<a b="', 'a:', 'é']) unit;

SELECT finish();
ROLLBACK;
