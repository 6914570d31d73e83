/*
 * vector_source.h
 *		Which table the "vectors" option names, and who may read it.
 */
#ifndef WETE_VECTOR_SOURCE_H
#define WETE_VECTOR_SOURCE_H

typedef struct wete_vector_source
{
	const char *name;
	Oid relation;
	Oid reader; /* the role that it is read as */
} wete_vector_source;

/*
 * Raises an error unless the name is that of a table or view of vectors which
 * is safe to read.  An inherited name came from a stored sample or model.
 */
extern wete_vector_source wete_find_vector_source(const char *name,
												  bool inherited);

/* Could reading what this names run anything but a scan of one table? */
extern bool wete_vector_source_runs_code(const char *name);

/* The same of any name at all, for when it is not yet known. */
extern bool wete_any_vector_source_runs_code(void);

#endif
