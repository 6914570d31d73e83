/*
 * repeats.c
 *		Learning which runs of words are boilerplate.
 *
 * The candidates are shingles, which are runs of five words, and short whole
 * sentences.  Nearly all occur once, so a first pass counts them roughly in a
 * table of bytes, and only the frequent ones are then counted by row.  Each of
 * those must pass some trials, in which its occurrences vote.  Time and memory
 * are in proportion to the text.
 */
#include <math.h>
#include <string.h>

#include "clean/steps.h"

/*
 * The survey ends at either bound, which keeps it a small part of a training.
 * Of long documents it takes enough rows for a repeat to show.
 */
#define MOST_ROWS 20000
#define MOST_TOKENS 1000000
#define FEWEST_ROWS 100

/* A shorter sentence or line is as often a name or a subject. */
#define MIN_SEGMENT 3

/*
 * A repeat's rows say something else if they have this many other words of
 * content.  A stock answer with a name or a product in it has one or two.
 */
#define ENOUGH_CONTENT 3

/*
 * The most words in the line of a table, which is less than wrapped prose has;
 * and in a title, which is about one such line.
 */
#define TABLE_LINE 8
#define TITLE 16

/*
 * A word that is in this share of the rows, beyond those of a repeat, would
 * recur in them by chance.  So it does not show that the repeat is their title.
 */
#define TELLING_SHARE 0.05

/*
 * An incident's message is in at most this share of the rows, where a banner or
 * a stock opening is in more.  And it is at least this part of each row.
 */
#define INCIDENT_SHARE 0.05
#define INCIDENT_PART (1.0 / 3)

/*
 * A level is the logarithm of a count of rows.  With this many to a doubling,
 * the shingles of one passage are within a level of each other, and a level
 * fits in a byte.
 */
#define OCTAVE 8
#define LEVELS (16 * OCTAVE)

/*
 * A passage does not become boilerplate by being quoted, until it has this many
 * times the rows of a short repeat.  Few threads are as long, but a list's
 * footer is quoted in all of them.
 */
#define QUOTED_FOOTER 2

typedef struct candidate
{
	wete_repeat kind;
	uint32_t length;
	const uint32_t *tokens;
	uint32_t rows;
	uint32_t quoting_rows; /* of those */
	size_t last_row;	   /* plus one */
	uint8_t level;		   /* of its rows; 0 once it has failed */

	/* In the trial in hand. */
	uint32_t voters;
	uint32_t ayes;
} candidate;

typedef struct occurrence
{
	uint32_t candidate;
	uint32_t begin;
} occurrence;

typedef struct learner
{
	wete_heap heap;
	const wete_cleaned *cleaned;
	const wete_survey *survey;

	uint32_t *holders; /* by spelling */
	bool *is_frequent; /* by spelling: in enough rows to be in a repeat */
	bool *is_content;
	uint8_t *rough;
	int shift; /* from a hash to a place in that table */

	uint64_t powers[WETE_MAX_SEGMENT + 1]; /* see hash_run() */

	wete_lexicon hashes;
	candidate *candidates;
	size_t n_occurrences;
	occurrence *occurrences;
	size_t *first; /* occurrence of each row */

	/* Of the row in hand. */
	size_t number;
	wete_sequence row;
	uint8_t *levels; /* for each word, of the commonest repeat that it is in */
	size_t
		content_below[LEVELS + 1]; /* its words of content under each level */
} learner;

/*
 * A long repeat needs a tenth of a small table, and a thousandth of a large
 * one.
 */
wete_survey
wete_survey_rows(const wete_cleaned *self)
{
	wete_survey survey = {0};
	uint32_t rows;

	while (survey.n_rows < WETE_MIN(self->n_rows, MOST_ROWS) &&
		   (survey.n_tokens < MOST_TOKENS || survey.n_rows < FEWEST_ROWS))
		survey.n_tokens += self->rows[survey.n_rows++].length;
	rows = (uint32_t) survey.n_rows;
	survey.for_long =
		WETE_MAX(WETE_MIN(WETE_MAX(rows / 10, 5), 12), rows / 1000);
	survey.for_short = WETE_MAX(20, rows / 200);
	return survey;
}

void
wete_add_repeat(wete_heap *heap, wete_cleaned *self, wete_repeat kind,
				const uint32_t *tokens, size_t n)
{
	uint64_t hash = wete_hash_tokens(&self->glossary, kind, tokens, n);

	wete_lexicon_add(heap, &self->glossary.reading.repeats, WETE_KEY(hash));
	for (size_t i = 0; i < n; i++)
		wete_traits_at(self, tokens[i])->flags |= WETE_IS_REPEATED;
}

static void
count_exactly(learner *self, uint64_t hash, wete_repeat kind, size_t begin,
			  size_t length)
{
	candidate *seen = WETE_RECORD(&self->heap, &self->hashes, self->candidates,
								  WETE_KEY(hash));

	if (seen->rows == 0)
		*seen = (candidate){.kind = kind,
							.length = (uint32_t) length,
							.tokens = self->row.tokens + begin};
	seen->quoting_rows += seen->last_row != self->number + 1 &&
						  !wete_has_role(&self->row, begin, WETE_UNQUOTED);
	seen->rows += seen->last_row != self->number + 1;
	seen->last_row = self->number + 1;
	WETE_GROW(&self->heap, self->occurrences, self->n_occurrences + 1);
	self->occurrences[self->n_occurrences++] =
		(occurrence){(uint32_t) (seen - self->candidates), (uint32_t) begin};
}

/*
 * The hash of a run is a polynomial in its words, so it follows from those of
 * the row's starts.  The last few of these are kept in a ring.
 */
#define RING 16
#define BASE UINT64_C(0x9e3779b97f4a7c15)
static_assert(RING > WETE_MAX_SEGMENT, "the ring must span a segment");

static inline uint64_t
hash_run(const learner *self, const uint64_t *ring, wete_repeat kind,
		 size_t end, size_t length)
{
	uint64_t hash =
		ring[end % RING] - ring[(end - length) % RING] * self->powers[length];

	return (hash ^ hash >> 29 ^ kind) * BASE;
}

/*
 * Whether a run counts cannot be predicted, so the first pass does not branch
 * on it.
 */
static inline void
count(learner *self, bool exactly, const uint64_t *ring, wete_repeat kind,
	  size_t end, size_t length, bool counts)
{
	uint64_t hash = hash_run(self, ring, kind, end, length);
	uint8_t *rough = &self->rough[(hash >> self->shift) & -(uint64_t) counts];

	if (!exactly)
		*rough += counts & (*rough < UINT8_MAX);
	else if (counts & (*rough >= self->survey->for_long))
		count_exactly(self, hash, kind, end - length, length);
}

/* A run is passed over if any of its words is in too few rows. */
static inline __attribute__((always_inline)) void
count_all(learner *self, bool exactly)
{
	for (self->number = 0; self->number < self->survey->n_rows; self->number++)
	{
		wete_sequence row = self->row =
			wete_row_at(self->cleaned, self->number);
		uint64_t ring[RING] = {0};
		uint64_t hash = 0;

		for (size_t end = 1, streak = 0, start = 0; end <= row.n; end++)
		{
			uint32_t word = WETE_FORM(row.tokens[end - 1]);

			wete_poll(end);
			ring[end % RING] = hash = hash * BASE + word + 1;
			streak = (streak + 1) * self->is_frequent[word];
			count(self, exactly, ring, WETE_REPEAT_SHINGLE, end, WETE_SHINGLE,
				  streak >= WETE_SHINGLE);
			if (end < row.n && !(row.tokens[end] & WETE_BREAK))
				continue;
			if (end - start >= MIN_SEGMENT &&
				end - start <= WETE_MIN(streak, WETE_MAX_SEGMENT))
				count(self, exactly, ring, WETE_REPEAT_SEGMENT, end,
					  end - start, true);
			start = end;
		}
		self->first[self->number + 1] = self->n_occurrences;
	}
}

/*
 * Find the levels of a row's words.  Given scratch space, also find its runs
 * and count its content.  False if it has no candidate left.
 */
static bool
look_at_row(learner *self, size_t d, uint8_t *covered)
{
	wete_sequence *row = &self->row;
	bool any = false;

	*row = wete_row_at(self->cleaned, d);
	memset(self->levels, 0, row->n);
	if ((row->covered = covered) != NULL)
		memset(covered, WETE_NOT_COVERED, row->n);
	for (size_t i = self->first[d]; i < self->first[d + 1]; i++)
	{
		const candidate *repeat =
			&self->candidates[self->occurrences[i].candidate];
		size_t begin = self->occurrences[i].begin;

		for (size_t j = begin; repeat->level > 0 && j < begin + repeat->length;
			 j++)
		{
			self->levels[j] = WETE_MAX(self->levels[j], repeat->level);
			if (covered != NULL)
				covered[j] |= repeat->kind == WETE_REPEAT_SHINGLE;
			any = true;
		}
	}
	if (!any || covered == NULL)
		return any;

	wete_settle_runs(row, WETE_LONG_RUN);
	memset(self->content_below, 0, sizeof(self->content_below));
	for (size_t i = 0; i < row->n; i++)
		self->content_below[self->levels[i] + 1] +=
			self->is_content[WETE_FORM(row->tokens[i])] &
			wete_has_role(row, i, WETE_OWN_ROLES);
	for (size_t level = 1; level <= LEVELS; level++)
		self->content_below[level] += self->content_below[level - 1];
	return true;
}

typedef enum vote
{
	NAY,
	AYE,
	ABSTAIN
} vote;

/*
 * Where a footer follows a common last word, the shingle that spans the two is
 * frequent too.  It shows by overlapping a far commoner one.
 */
static vote
is_no_overhang(const learner *self, const candidate *repeat, size_t begin)
{
	int highest = 0;
	int gap = 7 * OCTAVE / 3; /* five times the rows; twice across sentences */

	for (size_t i = begin; i < begin + repeat->length; i++)
	{
		highest = WETE_MAX(highest, self->levels[i]);
		if (i > begin && (self->row.tokens[i] & WETE_NEW_SENTENCE))
			gap = OCTAVE;
	}
	return highest - repeat->level < gap ? AYE : NAY;
}

/*
 * A short line that is a third figures belongs to a table, whose headings are
 * content.
 */
static vote
is_prose(const learner *self, const candidate *repeat, size_t begin)
{
	const wete_sequence *row = &self->row;
	size_t start = begin + repeat->length / 2;
	size_t figures = 0;
	size_t n = 0;

	while (start > 0 && start + TABLE_LINE > begin &&
		   !(row->tokens[start] & WETE_NEW_LINE))
		start--;
	do
		figures += start + ++n < row->n &&
				   (row->tokens[start + n] & WETE_AFTER_NUMBER);
	while (n <= TABLE_LINE && start + n < row->n &&
		   !(row->tokens[start + n] & WETE_NEW_LINE));
	return n > TABLE_LINE || figures < 2 || 3 * figures < n ? AYE : NAY;
}

/*
 * The title of a thread opens many rows too, but they go on to use its words.
 */
static vote
is_no_title(const learner *self, const candidate *repeat, size_t begin)
{
	const wete_sequence *row = &self->row;
	size_t end = 1;

	while (end <= TITLE && end < row->n && !(row->tokens[end] & WETE_NEW_LINE))
		end++;
	if (end > TITLE || begin >= end)
		return AYE;
	for (size_t i = 0; i < end; i++)
	{
		uint32_t word = WETE_FORM(row->tokens[i]);

		if (wete_traits_at(self->cleaned, word)->stop != 0 ||
			self->holders[word] >
				repeat->rows + TELLING_SHARE * (double) self->survey->n_rows)
			continue;
		for (size_t j = end; j < row->n; j++)
			if (WETE_FORM(row->tokens[j]) == word &&
				self->levels[j] + OCTAVE < repeat->level && self->levels[i] > 0)
				return NAY;
	}
	return AYE;
}

/*
 * People open with an error message or a complaint that they have copied, and
 * go on in their own words, on the same line.  A footer ends its row, a banner
 * has its own line, and a template has more than one sentence.
 */
static vote
is_no_complaint(const learner *self, const candidate *repeat, size_t begin)
{
	const wete_sequence *row = &self->row;
	size_t end = wete_next_marked(row, 0, WETE_BREAK);

	return begin < end && end < row->n && end <= TITLE &&
				   (double) end >= INCIDENT_PART * (double) row->n &&
				   !(row->tokens[end] & WETE_NEW_LINE) &&
				   self->levels[end] + OCTAVE < repeat->level &&
				   repeat->rows <=
					   INCIDENT_SHARE * (double) self->survey->n_rows
			   ? NAY
			   : AYE;
}

/* Has the row any content but this repeat?  A stock answer's often has not. */
static vote
has_company(const learner *self, const candidate *repeat, size_t begin)
{
	size_t alike = self->content_below[repeat->level + 2] -
				   self->content_below[repeat->level - 1];

	(void) begin;
	return alike < self->content_below[LEVELS] ? AYE : NAY;
}

static bool
is_in_long_run(const wete_sequence *row, size_t begin)
{
	size_t end = begin;

	while (end < row->n && end - begin < WETE_LONG_RUN && row->covered[end])
		end++;
	while (begin > 0 && end - begin < WETE_LONG_RUN && row->covered[begin - 1])
		begin--;
	return end - begin >= WETE_LONG_RUN;
}

/*
 * Is there enough in the row that is not repeated, or far less so?  A shingle
 * has no say where it is only a phrase within a sentence.
 */
static vote
leaves_enough(const learner *self, const candidate *repeat, size_t begin)
{
	if (repeat->kind == WETE_REPEAT_SHINGLE &&
		(!self->row.covered[begin] || (repeat->rows < self->survey->for_short &&
									   !is_in_long_run(&self->row, begin))))
		return ABSTAIN;
	return self->content_below[repeat->level - OCTAVE] >= ENOUGH_CONTENT ? AYE
																		 : NAY;
}

/* Fail the candidates that do not get this share of ayes. */
static void
hold_trial(learner *self, uint8_t *covered,
		   vote (*ask)(const learner *, const candidate *, size_t),
		   double share)
{
	for (size_t d = 0; d < self->survey->n_rows; d++)
	{
		if (self->first[d] == self->first[d + 1] ||
			!look_at_row(self, d, covered))
			continue;
		for (size_t i = self->first[d]; i < self->first[d + 1]; i++)
		{
			candidate *repeat =
				&self->candidates[self->occurrences[i].candidate];
			vote cast = repeat->level > 0
							? ask(self, repeat, self->occurrences[i].begin)
							: ABSTAIN;

			repeat->voters += cast != ABSTAIN;
			repeat->ayes += cast == AYE;
		}
	}
	for (size_t i = 0; i < self->hashes.strings.count; i++)
	{
		candidate *repeat = &self->candidates[i];

		if (repeat->voters < self->survey->for_long ||
			repeat->ayes < share * repeat->voters)
			repeat->level = 0;
		repeat->voters = repeat->ayes = 0;
	}
}

void
wete_learn_repeats(wete_heap *heap, wete_cleaned *cleaned,
				   const wete_survey *survey)
{
	learner self = {
		.heap = wete_begin_heap(heap), .cleaned = cleaned, .survey = survey};
	size_t longest = wete_longest_row(cleaned);
	uint8_t *covered = WETE_NEW(&self.heap, uint8_t, longest);

	self.shift = __builtin_clzll(survey->n_tokens / 2 | 255);
	self.rough =
		WETE_NEW0(&self.heap, uint8_t, (size_t) 1 << (64 - self.shift));
	self.first = WETE_NEW0(&self.heap, size_t, survey->n_rows + 1);
	self.levels = WETE_NEW(&self.heap, uint8_t, longest);
	self.holders =
		wete_count_holders(&self.heap, cleaned, survey->n_rows, WETE_ANY_ROLE);
	self.is_frequent =
		WETE_NEW(&self.heap, bool, 2 * (size_t) cleaned->forms->count);
	self.is_content = self.is_frequent + cleaned->forms->count;
	for (size_t i = 0; i < cleaned->forms->count; i++)
	{
		self.is_frequent[i] = self.holders[i] >= survey->for_long;
		self.is_content[i] = wete_is_content(cleaned->glossary.traits[i]);
	}
	for (size_t i = 0; i <= WETE_MAX_SEGMENT; i++)
		self.powers[i] = i > 0 ? self.powers[i - 1] * BASE : 1;
	count_all(&self, false);
	count_all(&self, true);
	for (size_t i = 0; i < self.hashes.strings.count; i++)
	{
		candidate *repeat = &self.candidates[i];

		if (repeat->rows >= QUOTED_FOOTER * survey->for_short ||
			repeat->rows - repeat->quoting_rows >=
				(repeat->kind == WETE_REPEAT_SHINGLE ? survey->for_long
													 : survey->for_short))
			repeat->level = (uint8_t) (OCTAVE * log2(repeat->rows));
	}

	/*
	 * A majority decides, unless a mistake would lose content: a title or a
	 * stock answer is saved by a minority of its rows.  The last bar is lower,
	 * since short rows have footers too.
	 */
	hold_trial(&self, NULL, is_no_overhang, 0.5);
	hold_trial(&self, NULL, is_prose, 0.5);
	hold_trial(&self, NULL, is_no_title, 0.7);
	if (wete_edition_of(&cleaned->glossary) > 2)
		hold_trial(&self, NULL, is_no_complaint, 0.5);
	hold_trial(&self, covered, has_company, 0.75);
	hold_trial(&self, covered, leaves_enough, 0.4);
	for (size_t i = 0; i < self.hashes.strings.count; i++)
	{
		const candidate *repeat = &self.candidates[i];

		wete_poll(i);
		if (repeat->level > 0)
			wete_add_repeat(heap, cleaned, repeat->kind, repeat->tokens,
							repeat->length);
	}
	wete_end_heap(&self.heap);
}
