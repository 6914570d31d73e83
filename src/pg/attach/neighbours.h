/*
 * neighbours.h
 *		What Citus and TimescaleDB have made of a table.
 */
#ifndef WETE_ATTACH_NEIGHBOURS_H
#define WETE_ATTACH_NEIGHBOURS_H

#include "pg/attach/attachment.h"

extern bool wete_has_citus(void);

/* Also gives the column by whose hash it is distributed, or NULL. */
extern bool wete_is_in_citus(Oid table, const char **column);

/*
 * The column by which Citus spreads the relation, and any tags, if it does; or
 * 0.
 */
extern AttrNumber wete_shard_column(const wete_attachment *self);

extern bool wete_is_hypertable(Oid table);

/* Run a command that creates a view, on this server alone. */
extern void wete_view_command(const char *sql);

#endif
