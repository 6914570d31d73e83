-- Fill documents (body, page, chapter) from the manual in the folder :manual.
--
-- A page's header names the chapter that it is in.  That name and the paragraphs
-- keep their HTML, which wete passes over.
INSERT INTO documents
SELECT paragraph, page,
	   regexp_replace(chapter, '^(Chapter|Appendix|Part).\w+\..', '')
FROM pg_ls_dir(:'manual') page,
	 pg_read_file(:'manual' || '/' || page) html,
	 split_part(split_part(html, 'width="60%" align="center">', 2), '</th>', 1) chapter,
	 unnest((string_to_array(html, '<p>'))[2:]) rest,
	 split_part(rest, '</p>', 1) paragraph
WHERE page LIKE '%.html' AND cardinality(wete_tokens(paragraph)) >= 12;
