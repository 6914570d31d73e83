/*
 * options.h
 *		Options as jsonb, read and written by a table that describes them.
 */
#ifndef WETE_PG_OPTIONS_H
#define WETE_PG_OPTIONS_H

typedef enum wete_option_kind
{
	WETE_OPTION_INTEGER,   /* int64_t, from low to high */
	WETE_OPTION_BOUND,	   /* the same, or null for no bound, which is 0 */
	WETE_OPTION_REAL,	   /* double, from low to high */
	WETE_OPTION_BOOLEAN,   /* bool */
	WETE_OPTION_CHOICE,	   /* int, from low upward, given by name */
	WETE_OPTION_NAME,	   /* const char *, in the database's encoding */
	WETE_OPTION_WORDS,	   /* wete_strings */
	WETE_OPTION_WORD_LISTS /* wete_word_lists */
} wete_option_kind;

/* A table of these ends with a NULL key. */
typedef struct wete_option
{
	const char *key;
	wete_option_kind kind;
	size_t offset; /* of its field in the struct being filled */
	double low;
	double high;
	const char *(*choice)(int value); /* NULL past the last */
} wete_option;

/* Overwrite the fields that json, which may be NULL, gives values for. */
extern void wete_read_options(wete_heap *heap, const wete_option *table,
							  Jsonb *json, void *fields);

/* The fields as one string of JSON, less those that are not set. */
extern wete_strings wete_write_options(wete_heap *heap,
									   const wete_option *table,
									   const void *fields);

extern Jsonb *wete_text_to_jsonb(wete_string json);

/* option_table.c: the options of a topic model */
extern const wete_option wete_training_options[];
extern const wete_option *const wete_update_options;
extern Jsonb *wete_options_arg(FunctionCallInfo fcinfo, int n);
extern wete_options wete_parse_options(wete_heap *heap, Jsonb *json);

#endif
