/*
 * seeds.c
 *		Write a valid input for each fuzzer, into folders of the current one.
 */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "folder.h"
#include "overcomplete.h"

static void
save(const char *target, const char *name, wete_string bytes)
{
	FILE *file;

	mkdir(target, 0777);
	file = fopen(WETE_FORMAT("%s/%s", target, name), "wb");
	ok(file != NULL && fwrite(bytes.data, bytes.length, 1, file) == 1 &&
		   fclose(file) == 0,
	   "%s", target);
}

#define LITERAL(text) ((wete_string){text, sizeof(text) - 1})

int
main(void)
{
	wete_job job = job_open(1);
	wete_heap *heap = job.heap;

	save("model", "seed",
		 stored_form(heap, &wete_model_format,
					 planted_model(&job, &wete_cpu_backend)));
	save("model", "with no encoder",
		 stored_form(heap, &wete_model_format,
					 planted_model_with(&job, &wete_cpu_backend, 0)));
	save("sample", "seed",
		 stored_form(heap, &wete_sample_format,
					 planted_sample(heap, 12, WETE_TOKENISER)));
	save("model", "taught",
		 stored_form(heap, &wete_model_format, taught_model(&job)));
	save("sample", "labelled",
		 stored_form(heap, &wete_sample_format, labelled_sample(heap, 12)));
	save("dictionary", "seed",
		 stored_form(heap, &wete_dictionary_format, planted_dictionary(&job)));
	save("persistent", "seed",
		 stored_form(heap, &wete_persistent_format, planted_persistent(&job)));
	save("vectors", "text", LITERAL("2 2\r\nrail yard 1 -2e1\ntulip\t0.5 3\n"));
	save("vectors", "binary", LITERAL("1 1\nrail \0\0\x80\x3f\n"));
	save("vectors", "gzip",
		 LITERAL("\x1f\x8b\x08\0\0\0\0\0\0\3\1\3\0\xfc\xff"
				 "a 1"));
	save("tokeniser", "seed",
		 LITERAL("<a b='c'>Cr&egrave;me&#233;</a><!-- x --> http://a.com/b "
				 "a@b.org İΣ 车票 ตั๋ว <script></script> U.S. C++ won't wi-fi\\n "
				 "re-\nad R&D 배터리가 м’ясо :-) quot; 5G"));
	for (size_t i = 0; i < ENCODER_INPUTS; i++)
		save("encoder", WETE_FORMAT("seed %zu", i), encoder_input(heap, i));
	heap_close(heap);
	return done();
}
