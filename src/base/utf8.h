/*
 * utf8.h
 *		Checking UTF-8, by ICU.
 */
#ifndef WETE_UTF8_H
#define WETE_UTF8_H

#include <string.h>

#include <unicode/ustring.h>

#include "base/host.h"

/* Is this UTF-8 with no zero byte, so that PostgreSQL can hold it as text? */
static inline bool
wete_is_text(wete_string string)
{
	UErrorCode status = U_ZERO_ERROR;

	u_strFromUTF8(NULL, 0, NULL, string.data, (int32_t) string.length, &status);
	return status != U_INVALID_CHAR_FOUND &&
		   memchr(string.data, 0, string.length) == NULL;
}

static inline size_t
wete_count_characters(wete_string text)
{
	size_t n = 0;

	for (size_t i = 0; i < text.length; i++)
		n += !U8_IS_TRAIL(text.data[i]);
	return n;
}

#endif
