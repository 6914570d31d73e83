/*
 * editions.c
 *		The stored form of a model's editions.
 */
#include "base/editions.h"

static void
check_known(const wete_archive *archive, const char *what, uint32_t edition,
			uint32_t newest)
{
	wete_archive_require(archive, "EDTN", edition >= 1);
	if (archive->reading && edition > newest)
		wete_raise(
			WETE_UNSUPPORTED,
			WETE_FORMAT("%s is from a later release", archive->format->name),
			WETE_FORMAT("It needs edition %u of the %s, and this release has "
						"editions up to %u.",
						edition, what, newest),
			"Install a later release of wete.");
}

void
wete_archive_editions(wete_archive *archive, wete_editions *editions,
					  wete_editions newest)
{
	uint32_t stored[2] = {editions->tokeniser, editions->scoring};

	if (archive->version == 1 &&
		!wete_archive_optional(archive, "EDTN", !editions->implied))
	{
		*editions = (wete_editions){1, 1, .implied = true};
		return;
	}
	wete_archive_struct(archive, "EDTN", stored, sizeof(stored));
	check_known(archive, "tokeniser", stored[0], newest.tokeniser);
	check_known(archive, "scoring", stored[1], newest.scoring);
	*editions = (wete_editions){stored[0], stored[1], .implied = false};
}
