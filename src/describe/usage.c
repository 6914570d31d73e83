/*
 * usage.c
 *		What a corpus shows of its words, for telling good titles from bad.
 */
#include "describe/proposals.h"

/* Stop words are common, so these many rows show how each is used. */
#define JUDGED_ROWS 4000

/*
 * An article is followed by a word that is no stop word this often.  For "the"
 * and "my" it is over 0.9, and for "of", "to" and "is" under 0.75.
 */
#define ARTICLE_SHARE 0.85F

static void
note_families(wete_heap *heap, wete_usage_notes *self)
{
	const wete_corpus *corpus = self->corpus;
	const wete_vocabulary *vocabulary = &corpus->vocabulary;
	size_t terms = corpus->counts.n_columns;

	self->family = WETE_NEW(heap, uint32_t, corpus->wording.forms.count);
	self->share = WETE_NEW0(heap, float, terms);
	for (size_t form = 0; form < corpus->wording.forms.count; form++)
	{
		uint32_t term = corpus->wording.unit_of_form[form];
		double rows = 0;

		wete_poll(form);
		self->family[form] = term < terms ? term : WETE_NONE;
		if (term >= terms)
			continue;
		for (uint32_t v = term; rows == 0 || v != term;
			 v = vocabulary->next_form[v])
		{
			self->family[form] = WETE_MIN(self->family[form], v);
			rows += WETE_MAX(vocabulary->rows[v], 1);
		}
		self->share[self->family[form]] =
			(float) WETE_MIN(rows / (double) corpus->rows_used, 1);
	}
}

static void
note_articles(wete_heap *heap, wete_usage_notes *self)
{
	static const float gains[2][2] = {{0, 0},
									  {-ARTICLE_SHARE, 1 - ARTICLE_SHARE}};
	const wete_wording *wording = &self->corpus->wording;
	float *excess = WETE_NEW0(heap, float, wording->forms.count);

	for (size_t d = 0; d < WETE_MIN(self->corpus->counts.n_rows, JUDGED_ROWS);
		 d++)
	{
		const uint32_t *tokens = wording->tokens + wording->spans[d].start;
		size_t n = wording->spans[d].length;

		wete_check_interrupts();
		for (size_t i = 0; i < n; i++)
		{
			/* No branch here: stop words come in no order. */
			uint32_t next = i + 1 < n ? tokens[i + 1] : WETE_BREAK;
			int opens = wete_goes_on(next) & !(next & WETE_IS_STOP_WORD);
			int is_stop = (tokens[i] & WETE_IS_STOP_WORD) != 0;

			excess[WETE_FORM(tokens[i])] += gains[is_stop][opens];
		}
	}
	self->is_article = WETE_NEW(heap, bool, wording->forms.count);
	for (size_t form = 0; form < wording->forms.count; form++)
		self->is_article[form] = excess[form] > 1;
	wete_free(heap, excess);
}

static void
note_languages(wete_heap *heap, wete_usage_notes *self)
{
	const wete_strings *forms = &self->corpus->wording.forms;
	const wete_glossary *glossary = &self->corpus->vocabulary.glossary;

	self->native = WETE_NEW(heap, int8_t, forms->count);
	for (size_t form = 0; form < forms->count; form++)
	{
		uint32_t home =
			wete_traits_of(glossary,
						   wete_lexicon_find(&glossary->spellings.keys,
											 wete_string_at(forms, form)))
				.home;

		wete_poll(form);
		self->native[form] = (int8_t) (home == 1			   ? 1
									   : home == 0 || home & 1 ? 0
															   : -1);
	}
}

wete_usage_notes
wete_note_usage(wete_heap *heap, const wete_corpus *corpus)
{
	wete_usage_notes self = {.corpus = corpus};

	note_families(heap, &self);
	note_articles(heap, &self);
	if (corpus->vocabulary.glossary.reading.n_languages > 1)
		note_languages(heap, &self);
	return self;
}
