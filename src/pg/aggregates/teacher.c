/*
 * teacher.c
 *		Which sentence encoder, if any, a training uses.
 */
#include "pg/wete.h"

#include "corpus/embed.h"
#include "options/recipe.h"
#include "pg/aggregates/teacher.h"
#include "pg/encoder/encoders.h"
#include "pg/runtime/options.h"

/* A retraining follows its model, and not the setting. */
static const char *
name_of(const wete_group *group)
{
	const char *name = group->options.encoder;

	if (name == NULL && group->aggregate->call == WETE_CALL_TRAIN &&
		wete_usual_encoder[0] != '\0')
		name = wete_usual_encoder;
	return name != NULL && strcmp(name, WETE_NO_ENCODER) != 0 ? name : NULL;
}

void
wete_check_teacher(const wete_group *group)
{
	if (name_of(group) != NULL)
		(void) wete_open_encoder(name_of(group));
}

/* A model may have come from a server that has other encoders. */
static const wete_encoder *
open_teacher(const wete_group *group, const char *name)
{
	const wete_encoder *encoder;
	char *reason;

	if (group->aggregate->call == WETE_CALL_TRAIN ||
		wete_member(group->given, "encoder") != NULL)
		return wete_open_encoder(name);
	encoder = wete_try_encoder(name, &reason);
	if (encoder == NULL)
		ereport(
			WARNING,
			(errmsg("retraining by words alone, without encoder \"%s\"", name),
			 errdetail("%s", reason),
			 errhint("Run \"wete-encoder get\" on the server, or give the "
					 "option \"encoder\": \"none\".")));
	return encoder;
}

const wete_encoder *
wete_find_teacher(wete_group *group, const wete_corpus *corpus)
{
	wete_options *options = &group->options;
	const char *name = name_of(group);
	const wete_encoder *encoder;

	options->encoder = NULL;
	if (name == NULL)
		return NULL;

	/* Rows that bring their own embeddings need none. */
	if (corpus->embeddings.given > 0 || corpus->wording.tokens == NULL ||
		!wete_recipe_for(options).landmarks)
	{
		if (wete_member(group->given, "encoder") != NULL)
			ereport(WARNING,
					(errmsg("encoder \"%s\" was not used", name),
					 corpus->embeddings.given > 0
						 ? errdetail("The rows have embeddings of their own.")
						 : errdetail("It needs the default recipe, word "
									 "vectors that are not trained, and a "
									 "\"tokeniser\" later than 1.")));
		return NULL;
	}
	encoder = open_teacher(group, name);
	group->asked.encoder = MemoryContextStrdup(group->heap.region, name);
	options->encoder = encoder != NULL ? group->asked.encoder : NULL;
	if (encoder != NULL && options->encoder_tokens == 0)
		options->encoder_tokens = WETE_ENCODER_TOKENS;
	return encoder;
}
