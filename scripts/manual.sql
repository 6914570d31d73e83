-- Fill documents (body, page, chapter) from the manual in the folder :manual.
--
-- The paragraphs keep their HTML, which wete passes over.  A page's header
-- names the chapter that it is in.
INSERT INTO documents
SELECT paragraph, page,
	   regexp_replace(substring(html FROM 'width="60%" align="center">([^<]*)'), '^(Chapter|Appendix|Part).\w+\..', '')
FROM pg_ls_dir(:'manual') page,
	 pg_read_file(:'manual' || '/' || page) html,
	 unnest((string_to_array(html, '<p>'))[2:]) rest,
	 split_part(rest, '</p>', 1) paragraph
WHERE page LIKE '%.html' AND cardinality(wete_tokens(paragraph)) >= 12;
