/*
 * characters.c
 *		What each character is to the tokeniser.
 */
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "tokeniser/characters.h"

wete_character wete_characters[WETE_TABLED_CHARACTERS];

static bool
within(UChar32 c, UChar32 first, UChar32 last)
{
	return c >= first && c <= last;
}

static wete_class
class_of_letter(UChar32 c)
{
	/* Thai and Lao, Burmese, Khmer; then kana and ideographs. */
	if (within(c, 0xe00, 0xeff) || within(c, 0x1000, 0x109f) ||
		within(c, 0x1780, 0x17ff) || within(c, 0x3005, 0x312f) ||
		within(c, 0x31f0, 0x9fff) || within(c, 0xf900, 0xfaff) ||
		within(c, 0xff66, 0xff9f) || within(c, 0x20000, 0x3ffff))
		return WETE_CHAR_UNSPACED;
	if (within(c, 0x1100, 0x11ff) || within(c, 0x3130, 0x318f) ||
		within(c, 0xac00, 0xd7ff))
		return WETE_CHAR_HANGUL;
	if (c < WETE_TABLED_CHARACTERS && u_tolower(c) < WETE_TABLED_CHARACTERS &&
		u_getIntPropertyValue(c, UCHAR_DECOMPOSITION_TYPE) <= U_DT_CANONICAL &&
		!u_hasBinaryProperty(c, UCHAR_FULL_COMPOSITION_EXCLUSION))
		return WETE_CHAR_LETTER;
	return WETE_CHAR_COMPLEX;
}

static wete_class
class_of(UChar32 c)
{
	uint32_t category = U_GET_GC_MASK(c);

	switch (c)
	{
		case '\n':
		case 0x2028: /* line and paragraph separators */
		case 0x2029:
			return WETE_CHAR_NEWLINE;
		case '\'':
		case 0xb4:	/* an acute accent, typed for one */
		case 0x2bc: /* the modifier letter */
		case 0x5f3: /* Hebrew's geresh */
		case 0x2019:
			return WETE_CHAR_APOSTROPHE;
		case '-':
		case 0x2010:
		case 0x2011:
			return WETE_CHAR_HYPHEN;
		case 0x200b: /* the zero-width space */
			return WETE_CHAR_SPACE;
		case 0x640: /* the stroke that lengthens an Arabic word */
			return WETE_CHAR_MARK;
		case 0x2026: /* an ellipsis, like three full stops */
			return WETE_CHAR_STOP;
		default:
			break;
	}
	if (category & U_GC_L_MASK)
		return class_of_letter(c);
	if (category & U_GC_ND_MASK)
		return c < WETE_TABLED_CHARACTERS ? WETE_CHAR_DIGIT : WETE_CHAR_COMPLEX;
	if ((category & U_GC_M_MASK) ||
		u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT))
		return WETE_CHAR_MARK;
	if (u_isUWhiteSpace(c))
		return WETE_CHAR_SPACE;
	return u_hasBinaryProperty(c, UCHAR_S_TERM) ? WETE_CHAR_STOP
												: WETE_CHAR_OTHER;
}

void
wete_load_characters(void)
{
	if (wete_characters[WETE_TABLED_CHARACTERS - 1].bytes != 0)
		return;
	for (UChar32 c = 0; c < WETE_TABLED_CHARACTERS; c++)
		wete_characters[c] = (wete_character){c, (uint16_t) u_tolower(c),
											  class_of(c), U8_LENGTH(c)};
}

wete_character
wete_wide_character(const char *at)
{
	int32_t length = 0;
	UChar32 c;

	U8_NEXT(at, length, -1, c);
	if (c < 0)
		return (wete_character){0xfffd, 0, WETE_CHAR_OTHER, 1};
	return (wete_character){c, 0, class_of(c), (uint8_t) length};
}
