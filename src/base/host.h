/*
 * host.h
 *		What the core needs from the program that it is linked into.
 *
 * The core follows PostgreSQL's discipline without including its headers: an
 * error does not return, and whatever was held at the time is released with the
 * region that it was allocated in.  src/pg/runtime/host.c implements this with
 * ereport and memory contexts, test/unit/unit.c with longjmp and malloc.
 *
 * Only the thread that called into the core may use these functions, except
 * for wete_interrupt_pending() and as attempt.h says.
 *
 * assert() states what wete's own code guarantees, and is compiled into the
 * tests' builds only.  Whatever a user can get wrong raises an error instead.
 */
#ifndef WETE_HOST_H
#define WETE_HOST_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WETE_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WETE_MAX(a, b) ((a) > (b) ? (a) : (b))
#define WETE_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* For a struct whose bytes are stored, so that no edit changes it unnoticed. */
#define WETE_DISK_LAYOUT(type, size) \
	static_assert(sizeof(type) == (size), #type " is a stored layout")

/* Kinds of error.  The host gives each a SQLSTATE. */
typedef enum wete_code
{
	WETE_BAD_ARGUMENT, /* an argument that cannot work with this data */
	WETE_BAD_FILE,	   /* a malformed file of word vectors or of an encoder */
	WETE_CORRUPT,	   /* a damaged stored value */
	WETE_UNSUPPORTED,  /* a value of a later release, or an unknown encoder */
	WETE_PAST_LIMIT,   /* one of the limits in limits.h */
	WETE_PAST_BUDGET,  /* the memory limit of a heap */
	WETE_NO_MEMORY,
	WETE_DIVERGED,
	WETE_SYSTEM /* a library or the operating system failed */
} wete_code;

/* Bytes with a length, not terminated. */
typedef struct wete_string
{
	const char *data;
	size_t length;
} wete_string;

/* Messages are ASCII, in PostgreSQL's style.  The detail may be NULL. */
extern void wete_raise(wete_code code, const char *message, const char *detail,
					   const char *hint) __attribute__((noreturn));

/* True when wete_check_interrupts() has something to do.  Any thread. */
extern bool wete_interrupt_pending(void);

/* Does not return if the work has been cancelled. */
extern void wete_check_interrupts(void);

/* The host's parts of those two. */
extern void wete_host_raise(wete_code code, const char *message,
							const char *detail, const char *hint)
	__attribute__((noreturn));
extern void wete_host_check_interrupts(void);

typedef enum wete_phase
{
	WETE_PHASE_SAMPLING,
	WETE_PHASE_VOCABULARY,
	WETE_PHASE_EMBEDDING,
	WETE_PHASE_WORD_VECTORS,
	WETE_PHASE_FIRST_TOPICS,
	WETE_PHASE_STEPS,
	WETE_PHASE_FINISHING,
	WETE_PHASE_MOMENTS,
	WETE_PHASE_WAITING,
	WETE_PHASE_TAGGING
} wete_phase;

/* Say how far a training is.  A total of 0 is not known. */
extern void wete_progress(wete_phase phase, uint64_t done, uint64_t total);

/* Memory that lasts at most as long as the region; NULL if there is none. */
extern void *wete_host_alloc(void *region, size_t size);
extern void wete_host_free(void *pointer);

/* What an allocation really takes, with the host's rounding and overhead. */
extern size_t wete_host_size(void *pointer);

/* A region that lasts as long as the process. */
extern void *wete_host_lasting_region(void);

/* A region that goes with its parent, unless it is ended before then. */
extern void *wete_host_begin_region(void *parent);
extern void wete_host_end_region(void *region);

/* Have release(arg) called just before the region's memory goes. */
extern void wete_host_defer(void *region, void (*release)(void *), void *arg);

/*
 * The host's stop list for a language, as UTF-8 words between white space, or
 * NULL if it has none.  It is needed only until the next call.
 */
extern const char *wete_host_stop_list(const char *language);

/* printf into a buffer that lasts until the end of the enclosing block. */
#define WETE_MESSAGE_SIZE 512
#define WETE_FORMAT(...) wete_format((char[WETE_MESSAGE_SIZE]){0}, __VA_ARGS__)

extern const char *wete_format(char *buffer, const char *format, ...)
	__attribute__((format(printf, 2, 3)));

/* Check for interrupts on one in every 4,096 turns of a loop. */
static inline void
wete_poll(size_t turn)
{
	if (turn % 4096 == 0)
		wete_check_interrupts();
}

#endif
