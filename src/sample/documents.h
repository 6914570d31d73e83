/*
 * documents.h
 *		The documents that a sample holds: finding, adding and cutting them.
 */
#ifndef WETE_SAMPLE_DOCUMENTS_H
#define WETE_SAMPLE_DOCUMENTS_H

#include "sample/sample.h"

extern void wete_index_documents(wete_sample *sample);

/* Count copies of a document if it is here or past the cut-off; say if so. */
extern bool wete_absorbs(wete_sample *sample, const wete_document *document);

/* Add a document that is not here, with a copy of all that it points to. */
extern wete_document *wete_append_document(wete_sample *sample,
										   wete_document document);

/*
 * An earlier edition may have read a row that was also read later.  The fuller
 * reading stays, whichever came first.  Returns the document if its tokens are
 * replaced.
 */
extern wete_document *wete_take_fuller(wete_sample *sample,
									   const wete_document *other);

/* Cut to the bounds, sort the documents, and number the forms by first use. */
extern void wete_cut_sample(wete_sample *sample);

/*
 * Cut the sample if it is well past its bounds, and say if so.  That may
 * renumber its forms.
 */
extern bool wete_keep_bounded(wete_sample *sample);

#endif
