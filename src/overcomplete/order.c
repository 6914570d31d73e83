/*
 * order.c
 *		Where each document's pairs of words begin.
 *
 * A log that starts in the middle of a pair has all its pairs one word late.
 * Cut from the start, it would join words of different topics.  True pairs are
 * more alike than chance, so EM can learn which pairs are, and which documents
 * are late, together.  The documents lie in two folds, and each is judged by
 * the other's counts, so that none confirms itself.
 *
 * Choosing each document's likelier cut would favour some pairs even where
 * order means nothing.  So no document is moved without significant evidence.
 */
#include "overcomplete/moments.h"

/* Of EM.  Few are needed, as only which cut is likelier is wanted. */
#define ROUNDS 8

/* EM learns from the first documents, up to this many words. */
#define MAX_LEARNT (1 << 20)

/* Types of pair share these only if there are more than 1,447 words. */
#define MAX_BUCKETS ((size_t) 1 << 20)

/* Added to the found and the expected count of a pair, to steady rare ones. */
#define PSEUDO_COUNT 2

/* In standard errors. */
#define SIGNIFICANT 5

/* How far, from 0 to 1, a last third must lean toward the second: see below. */
#define SLIPPING 0.1

typedef struct fold
{
	float *counts; /* of each bucket */
	double total;
} fold;

typedef struct finder
{
	const wete_moments *moments;
	size_t n_learnt; /* documents */
	size_t n_buckets;
	double *shares; /* of each word */
	fold folds[2];
	double odds; /* the log of those that any document is late */
} finder;

/* A weighted sum, and what it takes to test whether it is above zero. */
typedef struct evidence
{
	double sum;
	double squares;
} evidence;

static void
add_evidence(evidence *self, double term)
{
	self->sum += term;
	self->squares += term * term;
}

static bool
is_significant(evidence self)
{
	return self.sum > SIGNIFICANT * sqrt(self.squares);
}

static double
copies_of(const finder *self, size_t d)
{
	return (double) self->moments->sample->documents[d].copies;
}

static size_t
bucket_of(const finder *self, const uint32_t *pair)
{
	size_t high = WETE_MAX(pair[0], pair[1]);

	assert(self->n_buckets > 0);
	return (high * (high + 1) / 2 + WETE_MIN(pair[0], pair[1])) %
		   self->n_buckets;
}

/*
 * How much likelier the words from begin to end - 1 of document d are if pairs
 * start at odd positions than at even ones, as a logarithm.
 */
static double
lateness(const finder *self, size_t d, const uint32_t *words, size_t begin,
		 size_t end)
{
	const fold *other = &self->folds[1 - d % 2];
	double sum = 0;

	for (size_t i = begin; i + 1 < end; i++)
	{
		double expected = (words[i] == words[i + 1] ? 1 : 2) * other->total *
						  self->shares[words[i]] * self->shares[words[i + 1]];
		double lift =
			log((other->counts[bucket_of(self, words + i)] + PSEUDO_COUNT) /
				(expected + PSEUDO_COUNT));

		sum += i % 2 ? lift : -lift;
	}
	return sum;
}

static void
count_words(finder *self)
{
	const wete_moments *moments = self->moments;
	size_t read = 0;
	double total = 0;

	for (; self->n_learnt < moments->sample->n_documents && read < MAX_LEARNT;
		 self->n_learnt++)
	{
		wete_words words = wete_words_of(moments, self->n_learnt);

		for (size_t i = 0; i < words.n; i++)
			self->shares[words.ids[i]] += copies_of(self, self->n_learnt);
		total += copies_of(self, self->n_learnt) * (double) words.n;
		read += words.n + 1;
	}
	for (size_t v = 0; v < moments->model->facts.n_words; v++)
		self->shares[v] /= WETE_MAX(total, 1);
}

/*
 * One round of EM.  With no counts yet, every document is as likely late as
 * not.
 */
static void
learn(finder *self, double *chances)
{
	double late = 0;

	for (size_t d = 0; d < self->n_learnt; d++)
	{
		wete_words words = wete_words_of(self->moments, d);

		chances[d] =
			1 /
			(1 + exp(-lateness(self, d, words.ids, 0, words.n) - self->odds));
		late += chances[d];
	}
	self->odds = log((late + 1) / ((double) self->n_learnt - late + 1));

	for (size_t f = 0; f < 2; f++)
	{
		memset(self->folds[f].counts, 0, self->n_buckets * sizeof(float));
		self->folds[f].total = 0;
	}
	for (size_t d = 0; d < self->n_learnt; d++)
	{
		wete_words words = wete_words_of(self->moments, d);
		fold *own = &self->folds[d % 2];

		for (size_t i = 0; i + 1 < words.n; i++)
		{
			double weight =
				copies_of(self, d) * (i % 2 ? chances[d] : 1 - chances[d]);

			own->counts[bucket_of(self, words.ids + i)] += (float) weight;
			own->total += weight;
		}
	}
}

static bool
most_are_late(const finder *self)
{
	evidence late = {0};

	for (size_t d = 0; d < self->n_learnt; d++)
	{
		wete_words words = wete_words_of(self->moments, d);

		add_evidence(&late, copies_of(self, d) *
								lateness(self, d, words.ids, 0, words.n));
	}
	return is_significant(late);
}

/*
 * Do some documents go against the majority?  Where a first half seems to, the
 * second half agrees more often than not only if that is so.  Each half has an
 * odd number of words, and so as many pairs under one cut as under the other.
 */
static bool
some_differ(const finder *self, bool majority_late)
{
	double sign = majority_late ? -1 : 1;
	evidence differ = {0};

	for (size_t d = 0; d < self->n_learnt; d++)
	{
		wete_words words = wete_words_of(self->moments, d);
		size_t half = (words.n / 2 - 1) | 1;

		if (words.n >= 6 &&
			sign * (lateness(self, d, words.ids, 0, half) + self->odds) > 0)
			add_evidence(&differ,
						 copies_of(self, d) * sign *
							 lateness(self, d, words.ids, half, 2 * half));
	}
	return is_significant(differ);
}

/*
 * Do cuts change in the middle of documents?  Take those whose first two thirds
 * disagree.  If that is only chance, the last third sides with either as often.
 * If a word went missing between them, it sides with the second.
 */
static bool
cuts_slip(const finder *self)
{
	evidence follows = {0};
	double most = 0;

	for (size_t d = 0; d < self->n_learnt; d++)
	{
		wete_words words = wete_words_of(self->moments, d);
		size_t third = (words.n / 3 - 1) | 1;
		double parts[3] = {0};

		for (size_t i = 0; words.n >= 9 && i < 3; i++)
			parts[i] = lateness(self, d, words.ids, i * third, (i + 1) * third);
		if (parts[0] * parts[1] < 0)
		{
			add_evidence(&follows, copies_of(self, d) *
									   (parts[1] > 0 ? parts[2] : -parts[2]));
			most += copies_of(self, d) * fabs(parts[2]);
		}
	}
	return is_significant(follows) && follows.sum > SLIPPING * most;
}

void
wete_find_late_documents(wete_moments *moments)
{
	wete_heap heap = wete_begin_heap(moments->job->heap);
	size_t n = moments->model->facts.n_words;
	size_t buckets = WETE_MIN(n * (n + 1) / 2, MAX_BUCKETS);
	finder self = {.moments = moments,
				   .n_buckets = buckets,
				   .shares = WETE_NEW0(&heap, double, n),
				   .folds = {{WETE_NEW0(&heap, float, buckets), 0},
							 {WETE_NEW0(&heap, float, buckets), 0}}};
	double *chances;
	bool majority_late;
	bool mixed;

	count_words(&self);
	chances = WETE_NEW(&heap, double, self.n_learnt);
	for (int round = 0; round < ROUNDS; round++)
		learn(&self, chances);
	majority_late = most_are_late(&self);
	mixed = some_differ(&self, majority_late);
	moments->model->unpaired = cuts_slip(&self);

	moments->late =
		WETE_NEW(moments->job->heap, bool, moments->sample->n_documents);
	for (size_t d = 0; d < moments->sample->n_documents; d++)
	{
		wete_words words = wete_words_of(moments, d);

		moments->late[d] =
			mixed ? lateness(&self, d, words.ids, 0, words.n) + self.odds > 0
				  : majority_late;
	}
	if (mixed || majority_late)
		moments->model->editions.scoring = WETE_SCORING_EITHER_CUT;
	wete_end_heap(&heap);
}
