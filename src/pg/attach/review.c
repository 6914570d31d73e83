/*
 * review.c
 *		Whether a sweep should change a row's tag, and to what.
 */
#include "pg/wete.h"

#include "pg/attach/tagger.h"

/*
 * A fit or a confidence is rewritten only if it has moved by more than this.
 * Both are estimates from a few thousand rows, and no surer than that.
 */
#define LEAST_MOVE 0.02F

static bool
has_moved(float before, float after, float least)
{
	return isnan(before) || isnan(after) ? isnan(before) != isnan(after)
										 : fabsf(after - before) > least;
}

/* A tag that is not scored again must still follow a merge. */
static void
follow_ids(wete_tagger *self, wete_tag *tag)
{
	int32 id = wete_id_now(self, tag);

	if (id == tag->topic)
		return;
	tag->topic = id;
	tag->digest.is_kept = wete_is_kept(tag, &self->version);
	tag->digest.version = self->version.number;
}

bool
wete_review_tag(wete_tagger *self, NullableDatum tenant,
				const wete_content *content, wete_review review, wete_tag *tag)
{
	const wete_tag seen = *tag;
	bool has_digests = wete_has_digests(self);
	bool is_current =
		has_digests ? wete_is_current(&seen, content) : seen.exists;
	bool may_stay = (seen.topic != 0 || seen.digest.version != 0) &&
					content->class.length == 0 && !seen.is_pinned;
	float least = review.is_exact ? 0 : LEAST_MOVE;
	const wete_version *version;
	bool stays;

	if (is_current && !review.is_due)
		return false;
	version = wete_newest_version(self, tenant);
	stays = may_stay &&
			(!has_digests || wete_is_nearly_current(&seen, content)) &&
			(wete_is_kept(&seen, version) || review.is_left);
	if (has_digests && (stays || seen.is_pinned))
		follow_ids(self, tag);
	if (stays && (tag->topic != 0 || seen.topic == 0))
	{
		tag->digest.is_stale = wete_has_stale_embedding(&seen, content);
		tag->digest.embedding = content->digest.embedding;
	}
	else
		*tag = wete_tag_content(self, tenant, content, tag);

	/* A tag that gets its first digest may have been kept by keep_tags. */
	if (review.upgrades && may_stay && !seen.has_digest && version->is_tagged &&
		tag->topic != seen.topic)
	{
		tag->topic = seen.topic;
		tag->fit = seen.fit;
		tag->digest.is_kept = true;
	}
	return !is_current || tag->topic != seen.topic ||
		   tag->is_pinned != seen.is_pinned ||
		   has_moved(seen.fit, tag->fit, least) ||
		   (has_digests && has_moved(seen.confidence, tag->confidence, least));
}
