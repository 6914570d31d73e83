/*
 * page.c
 *		Painting roles over the bytes of a text.
 */
#include "tokeniser/page.h"

void
wete_paint(wete_page *page, const char *start, const char *end, wete_role role)
{
	uint8_t *roles;

	if (page->roles == NULL)
		page->roles = WETE_NEW0(page->heap, uint8_t,
								(size_t) (page->end - page->text) + 1);
	roles = page->roles;
	for (ptrdiff_t i = start - page->text,
				   n = WETE_MIN(end, page->end) - page->text;
		 i < n; i++)
		roles[i] = (uint8_t) (WETE_MAX(WETE_ROLE(roles[i]), WETE_ROLE(role)) |
							  ((roles[i] | role) & WETE_QUOTED));
}
