/*
 * test_forgery.c
 *		Stored values with random changes and a valid checksum.
 */
#include <string.h>

#include "exercise.h"

#define TRIALS 4000

static wete_heap *heap;

static void
check_mutations(const char *name, bool (*exercise)(wete_string),
				wete_string valid)
{
	static const uint32_t extremes[] = {
		0,			1,			2,			0xffffffff, 0x7fffffff, 0x80000000,
		0x7f800000, 0x7fc00000, 0x7bff7bff, 0x47c35000, 0xc7c35000, 0x00800000};
	char *bytes = WETE_NEW(heap, char, valid.length);
	int accepted = 0;

	ok(exercise(valid), "%s: the original is accepted", name);
	for (int trial = 0; trial < TRIALS; trial++)
	{
		memcpy(bytes, valid.data, valid.length);
		for (uint32_t n = 1 + random_below(3); n > 0; n--)
		{
			size_t at = random_below(valid.length - 4);

			if (random_below(2))
				bytes[at] = (char) random_below(256);
			else
				memcpy(bytes + at / 4 * 4,
					   &extremes[random_below(WETE_LENGTH(extremes))], 4);
		}
		accepted += exercise((wete_string){
			bytes, trial % 10 ? valid.length : random_below(valid.length)});
	}
	ok(accepted > TRIALS / 50 && accepted < TRIALS * 9 / 10,
	   "%s: %d of %d changed copies are usable, and the rest refused", name,
	   accepted, TRIALS);
}

/* A later release may add sections. */
static bool
accepts_new_section(wete_string valid)
{
	static const char section[12] = "NEWS\3\0\0\0abc";
	char *bytes = WETE_NEW(heap, char, valid.length + sizeof(section));

	memcpy(mempcpy(bytes, valid.data, valid.length), section, sizeof(section));
	return exercise_model((wete_string){bytes, valid.length + sizeof(section)});
}

int
main(void)
{
	wete_job job = job_open(1);
	wete_string model;

	heap = job.heap;
	model = stored_form(heap, &wete_model_format,
						planted_model(&job, &wete_cpu_backend));
	check_mutations("model", exercise_model, model);
	check_mutations(
		"model with no encoder", exercise_model,
		stored_form(heap, &wete_model_format,
					planted_model_with(&job, &wete_cpu_backend, 0)));
	check_mutations("taught model", exercise_model,
					stored_form(heap, &wete_model_format, taught_model(&job)));
	check_mutations(
		"labelled sample", exercise_sample,
		stored_form(heap, &wete_sample_format, labelled_sample(heap, 12)));
	ok(accepts_new_section(model), "an unknown section is passed over");
	check_mutations("sample", exercise_sample,
					stored_form(heap, &wete_sample_format,
								planted_sample(heap, 12, WETE_TOKENISER)));
	heap_close(heap);
	return done();
}
