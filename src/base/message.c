/*
 * message.c
 *		Formatting of error messages.
 */
#include <stdarg.h>
#include <stdio.h>

#include "base/host.h"

const char *
wete_format(char *buffer, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	(void) vsnprintf(buffer, WETE_MESSAGE_SIZE, format, arguments);
	va_end(arguments);
	return buffer;
}
