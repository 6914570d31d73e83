/*
 * stock.c
 *		The stock words of mail, chat and surveys.
 *
 * Shape and place come first, but they cannot tell "Hi Ann, ..." from "Slow
 * app, ...", or "No comment" from "No signal".  These lists do.  They are
 * model-written, and part of edition 3: a change needs a new edition.
 *
 * Entries are in lower case and have no apostrophes.  In a phrase, underscores
 * join the words that are left when its padding is taken out.
 */
#include <unicode/utf8.h>

#include "base/lexicon.h"
#include "tokeniser/characters.h"
#include "tokeniser/page.h"

/* From Hebrew on, few scripts have capitals. */
#define FIRST_CASELESS 0x590

/* In bytes: eight Chinese characters; and the usual word of such a script. */
#define MAX_NAME_BYTES 24
#define UNSPACED_WORD 9

/* These open a greeting, and little else. */
static const char greets[] =
	"hi hii hello helo hey hiya howdy dear greetings hallo moin servus "
	"geehrte geehrter geehrtes bonjour bonsoir hola estimado estimada "
	"estimados ciao buongiorno buonasera egregio olá ola oi prezado prezada "
	"prezados hoi geachte hej hejsan hei cześć witam witaj szanowny szanowna "
	"szanowni ahoj szia kedves tisztelt merhaba selam sayın halo привет "
	"здравствуйте уважаемый уважаемая уважаемые привіт вітаю γεια αγαπητέ "
	"مرحبا שלום नमस्ते 你好 您好 大家好 こんにちは お疲れ様です "
	"お世話になっております いつもお世話になっております 안녕하세요 "
	"안녕하십니까";

/* These greet only with a name or a stop after them. */
static const char may_greet[] =
	"morning afternoon evening liebe lieber guten salut cher chère chers "
	"buenos buenas querido querida gentile salve caro cara bom boa beste "
	"goedemorgen goedemiddag dobry dobrý добрый доброе";

/* These close a letter, and may also open a reply. */
static const char thanks[] =
	"thanks thank thankyou thx tnx thanx cheers danke dank merci gracias "
	"grazie obrigado obrigada bedankt tack takk tak kiitos dziękuję dzięki "
	"děkuji díky köszönöm teşekkürler спасибо дякую ευχαριστώ شكرا תודה 谢谢 "
	"ありがとうございます 감사합니다";

static const char closes[] =
	"regards rgds sincerely faithfully cordially respectfully greets gruß "
	"gruss grüße grüsse grüßen grüssen gruessen mfg cordialement "
	"salutations amicalement saludos saludo atentamente saluti cordialmente "
	"atenciosamente cumprimentos abraço abraços groet groeten mvg hälsningar "
	"mvh hilsen terveisin pozdrawiam poważaniem pozdravem üdvözlettel "
	"saygılarımla saygılar уважением повагою 此致 敬礼 よろしくお願いします "
	"よろしくお願いいたします よろしくお願い致します";

/* These close a letter only on a line of their own. */
static const char may_close[] =
	"best kind warm warmly wishes yours br lg vg bye greetings ciao";

/* These go with the words above, as in "thank you all for your help". */
static const char polite[] =
	"good day all everyone everybody folks guys team there sir sirs madam "
	"you u very much so many a lot again in advance and with for your help "
	"time support kindest warmest truly sehr damen herren und zusammen tag "
	"morgen abend mit freundlichen freundliche viele vielen besten schöne "
	"herzliche im voraus à tous bien beaucoup davance madame monsieur días "
	"tardes noches todos muchas un cordial cordiales distinti mille tutti "
	"dia tarde noite muito met vriendelijke alvast heer mevrouw med vänliga "
	"venlig vennlig dzień z s den день утро с з";

/* These go with names.  The last few are joined to one. */
static const char titles[] = "mr mrs ms miss dr prof herr frau mme sr sra sig "
							 "van von de der da di and und "
							 "様 さん 殿 各位 先生 女士 经理 老师 님 님께";

/* The label of a mail's subject. */
static const char subjects[] =
	"subject subj betreff objet sujet asunto oggetto assunto onderwerp ämne "
	"emne aihe temat předmět predmet tárgy subiect konu subjek assumpte тема "
	"θέμα الموضوع נושא विषय เรื่อง 主题 主旨 件名 제목";

/* The label of a person's name, in a form that also has an address. */
static const char senders[] = "name from caller author reporter nom nombre "
							  "nome naam namn navn имя 姓名 氏名 이름";

/* How a line starts that a mail program adds. */
static const char taglines[] =
	"sent_from_my sent_from_mail sent_from_outlook sent_from_yahoo sent_via "
	"get_outlook von_meinem gesendet_von envoyé_de_mon envoyé_depuis "
	"enviado_desde enviado_do_meu enviado_de_meu inviato_da verzonden_vanaf "
	"verstuurd_vanaf skickat_från sendt_fra wysłane_z отправлено_с";

/* A paragraph with several of these is a disclaimer. */
/* letters.c counts on each having at least six bytes. */
static const char legal[] =
	"confidential confidentiality privileged intended recipient recipients "
	"addressee sender prohibited unauthorized unauthorised disclosure "
	"dissemination vertraulich vertrauliche adressat adressaten absender "
	"unbefugte confidentiel confidentielles destinataire destinataires "
	"expéditeur interdite confidencial destinatario remitente prohibida "
	"privilegiada destinatário remetente riservate mittente vertrouwelijk "
	"geadresseerde afzender";

static const char wrote[] =
	"wrote writes schrieb écrit escribió scritto escreveu schreef skrev "
	"kirjoitti napisał napisała napisał pisze napsal írta yazdı menulis "
	"scris escriure написал написала написав пишет έγραψε كتب 写道 寫道 작성";

static const char replies[] = "re aw sv antw odp ynt res vs rif 回复 答复 回覆";
static const char forwards[] =
	"fw fwd wg tr rv enc vb vl pd 转发 轉寄 forwarded weitergeleitete "
	"transféré reenviado inoltrato encaminhada doorgestuurd";

/* What a stock phrase may have between its words. */
static const char padding[] =
	"i ive im have has had been is was am to at this that the of for me you "
	"it so far all any else more further other additional really right now "
	"ah oh hmm yeah yes ok okay "
	"just please pls pl kindly thanks thank sorry ich habe diese wurde je ce "
	"cette été à pas que este esta fue se foi questo è stato dit is het er";

static const char non_answers[] =
	"n_a na none nil null nan nope nah nothing nada idk dunno blank tbd "
	"no_comment no_comments no_answer no_opinion no_idea no_suggestion "
	"no_suggestions no_feedback no_remarks no_thoughts no_subject no_text "
	"no_content no_description no_description_provided no_response_given "
	"not_applicable not_sure unsure not_time not_moment none_time none_moment "
	"nothing_time nothing_moment no_comment_time no_comments_time "
	"nothing_add no_nothing_add no_nothing nothing_say nothing_report "
	"nothing_comment nothing_mention nothing_in_particular nothing_special "
	"nothing_specific nothing_much nothing_comes_mind nothing_can_think "
	"none_can_think cant_think_anything cannot_think_anything "
	"dont_anything_add dont_comments dont_know do_not_know does_not_apply "
	"doesnt_apply prefer_not_say prefer_not_answer see_above same_as_above "
	"nichts keine k_a keine_angabe keine_angaben kein_kommentar keine_ahnung "
	"keine_anmerkungen nichts_hinzuzufügen weiß_nicht entfällt "
	"rien ras r_a_s néant rien_signaler rien_ajouter rien_dire aucun "
	"aucun_commentaire sans_objet sans_avis sans_commentaire de_commentaire "
	"ne_sais ninguno ninguna sin_comentarios sin_comentario no_aplica no_sé "
	"nada_añadir nada_agregar nada_decir nada_más ningún_comentario "
	"niente nulla nessuno nessun_commento niente_da_aggiungere "
	"nulla_da_aggiungere non_so nenhum sem_comentários nada_a_acrescentar "
	"nada_a_declarar não_sei não_aplica nvt n_v_t geen niets geen_commentaar "
	"geen_opmerkingen geen_mening niet_van_toepassing inget ingen_kommentar "
	"brak brak_uwag nie_dotyczy ничего без_комментариев нет_комментариев "
	"не_знаю 无 没有 暂无 なし 特になし 特にありません 없음 없습니다 "
	/* Acknowledgements in chat. */
	"cool very_cool makes_sense make_sense sounds_good sounds_great "
	"sounds_right got gotcha will_do good_know no_worries np youre_welcome "
	"agreed indeed exactly "
	/* What exporters write for a picture, or for a message that is gone. */
	"message_deleted deleted_message message_removed comment_deleted "
	"comment_removed post_deleted post_removed message_unsent "
	"unsent_a_message media_omitted image_omitted video_omitted "
	"audio_omitted sticker_omitted gif_omitted document_omitted "
	"contact_card_omitted missed_voice_call missed_video_call "
	"waiting_message sent_an_attachment sent_a_photo joined_channel "
	"left_channel joined_group joined_server content_cant_be_displayed "
	"nachricht_gelöscht du_hast_nachricht_gelöscht bild_weggelassen "
	"message_a_supprimé vous_avez_supprimé_message image_absente "
	"eliminó_mensaje mensaje_eliminado eliminaste_mensaje imagen_omitida "
	"mensagem_apagada mensagem_eliminada imagem_ocultada "
	"messaggio_eliminato immagine_omessa bericht_verwijderd "
	"сообщение_удалено данное_сообщение_удалено";

/* These say nothing if there is a quote for them to point to. */
static const char cover_notes[] =
	"fyi fya fyi_see_below see_below see_attached see_below_mail "
	"see_below_email see_mail_below see_email_below see_message_below "
	"check_below advise help can_help can_advise look_into can_look_into "
	"can_take_a_look update updates news bump reminder done noted "
	"handle can_handle deal_with take_care action "
	"same same_here too forwarding zur_info z_k siehe_unten pour_info "
	"voir_ci-dessous ver_abajo para_tu_información ter_info";

static const struct
{
	const char *list;
	uint32_t stock;
} lists[] = {{greets, WETE_GREETS},
			 {may_greet, WETE_MAY_GREET},
			 {thanks, WETE_MAY_GREET | WETE_CLOSES},
			 {closes, WETE_CLOSES},
			 {may_close, WETE_MAY_CLOSE},
			 {polite, WETE_POLITE},
			 {titles, WETE_TITLE},
			 {subjects, WETE_SUBJECT},
			 {senders, WETE_SENDER},
			 {taglines, WETE_TAGLINE},
			 {legal, WETE_LEGAL},
			 {wrote, WETE_WROTE},
			 {replies, WETE_REPLIES},
			 {forwards, WETE_FORWARDS},
			 {padding, WETE_PADDING},
			 {non_answers, WETE_NON_ANSWER},
			 {cover_notes, WETE_COVER_NOTE}};

uint32_t wete_stock_starts[WETE_STOCK_STARTS];

/* Loaded once for the life of the process. */
static struct
{
	wete_heap heap;
	wete_map entries;
	bool loaded;
} stock;

static uint32_t
look_up(wete_string entry)
{
	uint32_t found = wete_map_get(&stock.entries, entry);

	return found == WETE_NONE ? 0 : found;
}

static void
add_entry(wete_string entry, uint32_t kinds)
{
	char padded[WETE_MAX_STOCK + BLOCK] = {0};
	const char *last;

	wete_map_set(&stock.heap, &stock.entries, entry, look_up(entry) | kinds);
	memcpy(padded, entry.data, entry.length);
	last = strrchr(padded, '_');
	wete_stock_starts[wete_start_slot(last ? last + 1 : padded)] |= kinds;
}

/* A cancelled load leaves its table half built, so each starts anew. */
void
wete_load_stock(void)
{
	if (stock.loaded)
		return;
	wete_load_characters();
	wete_stock_starts[0] = UINT32_MAX;
	stock.heap.region = wete_host_lasting_region();
	stock.entries = (wete_map){0};
	for (size_t i = 0; i < WETE_LENGTH(lists); i++)
		for (const char *start = lists[i].list, *at = start; *start != '\0';)
		{
			at += strcspn(at, " _");
			add_entry((wete_string){start, (size_t) (at - start)},
					  *at == '_' ? WETE_GOES_ON : lists[i].stock);
			if (*at != '_')
				start = at + (*at == ' ');
			at++;
		}
	stock.loaded = true;
}

uint32_t
wete_extend_stock(wete_stock_phrase *phrase, const wete_word *word)
{
	size_t n = phrase->length;

	if (n + (size_t) (word->end - word->start) >= WETE_MAX_STOCK)
		return 0;
	if (n > 0)
		phrase->text[n++] = '_';
	for (const char *at = word->start; at < word->end;)
	{
		wete_character c = wete_character_at(at);

		if (c.class != WETE_CHAR_APOSTROPHE)
			U8_APPEND_UNSAFE(phrase->text, n, c.lower ? c.lower : c.code);
		at += c.bytes;
	}
	phrase->length = n;
	return look_up((wete_string){phrase->text, n});
}

uint32_t
wete_stock_of(const wete_word *word)
{
	wete_stock_phrase phrase;

	phrase.length = 0;
	return wete_stock_starts[wete_start_slot(word->start)]
			   ? wete_extend_stock(&phrase, word)
			   : 0;
}

bool
wete_next_word(wete_word *word, const char *end)
{
	const char *at = word->end;
	wete_character c = {0};

	while (at < end && (c = wete_character_at(at)).class > WETE_CHAR_UNSPACED)
		at += c.bytes;
	if (at >= end)
		return false;
	word->start = at;
	word->may_be_name = c.lower != c.code || c.code >= FIRST_CASELESS;
	at += WETE_MIN(count_ones(letter_bits(block_at(at))), (size_t) (end - at));
	c = wete_character_at(at);
	while (at < end &&
		   (c.class <= WETE_CHAR_UNSPACED ||
			((c.class == WETE_CHAR_APOSTROPHE || c.class == WETE_CHAR_HYPHEN) &&
			 wete_starts_word(wete_character_at(at + c.bytes)))))
	{
		at += c.bytes;
		c = wete_character_at(at);
	}
	word->end = at;

	/* With no spaces, a run that is longer than a name is a sentence. */
	word->may_be_name &= at - word->start <= MAX_NAME_BYTES;
	return true;
}

wete_word_count
wete_count_words(const char *start, const char *end, size_t most)
{
	wete_word_count count = {0};

	for (wete_word word = {.end = start};
		 count.words <= most && wete_next_word(&word, end);)
	{
		count.words +=
			wete_character_at(word.start).class == WETE_CHAR_UNSPACED
				? 1 + (size_t) (word.end - word.start) / UNSPACED_WORD
				: 1;
		count.names += word.may_be_name || wete_is_digit(*word.start);
	}
	return count;
}
