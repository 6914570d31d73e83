/*
 * past.c
 *		The stored form of what a model remembers.
 */
#include "model/past.h"

static void
transfer_portraits(wete_archive *archive, wete_past *self, size_t words,
				   size_t components)
{
	WETE_ARCHIVE_ARRAY(archive, "PORT", self->portraits, components);
	for (size_t c = 0; archive->reading && c < components; c++)
		wete_archive_require(archive, "PORT",
							 self->portraits[c].size >= 0 &&
								 self->portraits[c].size <= 1e12F);
	for (size_t i = 0; archive->reading && i < components * WETE_MARKERS; i++)
	{
		wete_scored marker =
			self->portraits[i / WETE_MARKERS].markers[i % WETE_MARKERS];

		wete_archive_require(archive, "PORT",
							 (marker.id < words || marker.id == WETE_NONE) &&
								 marker.score >= 0 && marker.score <= 1);
	}
}

void
wete_transfer_past(wete_archive *archive, wete_past *self, size_t words,
				   size_t components)
{
	if (archive->source != NULL)
		return;
	if (wete_archive_optional(archive, "AGED", self->age.rows > 0))
		wete_archive_struct(archive, "AGED", &self->age, sizeof(self->age));
	if (wete_archive_optional(archive, "NAME", self->names.count > 0))
	{
		wete_archive_text(archive, "NAME", &self->names, components);
		WETE_ARCHIVE_ARRAY(archive, "NAMP", self->named_parts, components);
	}
	if (wete_archive_optional(archive, "USUL", self->usual != NULL))
		wete_archive_floats(archive, "USUL", &self->usual, words, 0, 1);
	if (wete_archive_optional(archive, "PORT", self->portraits != NULL))
		transfer_portraits(archive, self, words, components);
}
