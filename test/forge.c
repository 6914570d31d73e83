/*
 * forge.c
 *		Copy a stored value from standard input, with a checksum that fits it.
 */
#include <stdio.h>

#include "base/hash.h"

int
main(void)
{
	static char bytes[1 << 20];
	size_t length = fread(bytes, 1, sizeof(bytes), stdin);

	if (length < 24)
		return 1;
	XXH128_canonicalFromHash((void *) (bytes + 8),
							 XXH3_128bits(bytes + 24, length - 24));
	return fwrite(bytes, 1, length, stdout) != length;
}
