/*
 * encoders.h
 *		The sentence encoders that the server has, by name.
 */
#ifndef WETE_PG_ENCODERS_H
#define WETE_PG_ENCODERS_H

#include "encoder/encoder.h"

/* folder.c */

/* In place of a name, this asks for no encoder. */
#define WETE_NO_ENCODER "none"

/* wete.encoder, which may be empty. */
extern char *wete_usual_encoder;

extern void wete_define_encoder_settings(void);

/* The folder that holds the encoders' own. */
extern char *wete_encoders_path(void);

/* Raise an error unless this could be the name of a folder there. */
extern void wete_check_encoder_name(const char *name);

/* An encoder's folder.  Whoever prepares it supplies the writing. */
typedef struct wete_server_folder
{
	wete_folder folder;
	char *path;
	uint64 stamp; /* changes with any of its files */
	int descriptors[WETE_ENCODER_FILES];
	int image;
} wete_server_folder;

/* Any files that it opens are closed with the current memory context. */
extern wete_server_folder *wete_find_folder(const char *name);

/* json.c: see wete_folder */
extern const wete_parsed *wete_parse_file(wete_heap *heap, wete_string text);

/* image.c */

/*
 * An encoder, prepared if need be.  It stays valid until it is next opened.
 */
extern const wete_encoder *wete_open_encoder(const char *name);

/* The same, but if it cannot be used, return NULL and say why. */
extern const wete_encoder *wete_try_encoder(const char *name, char **reason);

#endif
