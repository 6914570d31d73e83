/*
 * language_table.c
 *		The languages that wete knows, and its own function words for them.
 *
 * Stop lists come from PostgreSQL.  They were made for search, and leave in
 * modal verbs, conjunctions and pronouns that would head every topic.  The
 * words here fill those gaps, and stand in where PostgreSQL has no list.
 */
#include "text/language.h"

static const char english[] =
	"could would might must may shall cannot ought cant dont doesnt didnt "
	"isnt wont im ive thats aren couldn didn doesn hadn hasn haven isn "
	"mustn needn shouldn wasn weren wouldn ain ll ve re us one ones oneself "
	"anybody anyone anything anywhere anyhow anyway everybody everyone "
	"everything everywhere nobody none nothing nowhere somebody someone "
	"something somewhere somehow sometime sometimes somewhat whatever "
	"whenever wherever whichever whoever whose whether whereas whereby "
	"wherein whilst another others either neither every many much several "
	"enough less least various across along alongside amid among amongst "
	"around behind beside besides beyond despite except inside near onto "
	"outside per since throughout till toward towards unless unlike upon "
	"versus via vs within without also although though however therefore "
	"thus hence moreover furthermore nevertheless nonetheless meanwhile "
	"otherwise instead else yet almost already always ago away back even "
	"ever never often perhaps maybe quite rather really still together well "
	"indeed mostly usually actually probably simply get gets got getting go "
	"goes going went gone make makes made take takes took taken give gives "
	"gave given put see seen seem seems seemed say says said let lets "
	"become becomes became like two three four five six seven eight nine "
	"ten first last next yes ok okay oh please etc eg ie mr mrs ms";

static const char german[] =
	"wurde wurden worden sowie sowohl jedoch dabei dafür daher darauf daran "
	"darin darüber davon deren dessen deshalb außer außerdem bereits beim "
	"bzw usw etwa immer mehr nie schon seit soll sollen sollten müssen muss "
	"darf dürfen konnte könnten gibt geht sei wäre hätte ab gegenüber "
	"innerhalb während wegen beide beiden falls sofern wobei zwei drei viel "
	"viele ganz eben ja nein mal dass";

static const char french[] =
	"être avoir fait faire faut peut peuvent doit doivent cela ceci ça cet "
	"cette ces celui celle ceux celles dont où quoi quel quelle quels "
	"quelles lequel laquelle lesquels ils elles leurs tout tous toute "
	"toutes autre autres chaque plusieurs quelque quelques certains "
	"certaines aucun aucune plus moins très trop aussi ainsi alors donc car "
	"comme quand lorsque lorsqu puis puisque si ni non oui bien encore déjà "
	"toujours jamais ici là sans sous entre vers chez depuis avant après "
	"pendant lors selon afin jusqu parce également cependant deux les";

static const char spanish[] =
	"ser estar haber hacer hace puede pueden debe deben cada cualquier otro "
	"otra así aquí allí además aunque después luego entonces mientras según "
	"tras mediante través bien solo sólo siempre nunca tan mismo misma "
	"mismos dos varios varias toda todas algún alguna alguno ningún ninguna "
	"cuál cómo dónde cuándo si vez sido";

static const char italian[] =
	"essere avere fare può possono deve devono viene vengono stato stata "
	"stati state ogni qualsiasi altro altra altri altre alcuni alcune così "
	"quindi poi già ancora sempre mai molto solo oppure però quando mentre "
	"dopo prima senza sopra sotto fra tutte tutta stesso stessa ciò due "
	"cioè invece";

static const char portuguese[] =
	"ser estar ter fazer pode podem deve devem cada qualquer outro outra "
	"outros outras todo toda todos todas algum alguma alguns algumas assim "
	"então ainda sempre nunca apenas bem onde porque pois porém após antes "
	"sobre sob desde durante através neste nesta deste desta nesse dessa "
	"dois duas sendo sido";

static const char dutch[] =
	"worden werden wij jij jullie hen onze welke wel zo zal zullen zou "
	"zouden moeten mag mogen alle elk elke ieder enkele zoals echter dus "
	"waar wanneer waarin daarom tussen binnen via eerst twee hebt";

static const char russian[] =
	"это эта этих этим этими того тому также который которая которое "
	"которые которого которой которых котором которым является являются "
	"могут должен должна должны нужно следует будут её ещё очень каждый "
	"любой другие других весь вся всё свой своей свои своих таких такие "
	"таким поэтому однако либо кроме около лишь";

static const char turkish[] =
	"bir olan olarak olur oldu olduğu olmak olup var yok kadar sonra önce "
	"göre ancak fakat ayrıca çok daha bunu bunun buna bunlar onu onun ona "
	"ben sen onlar kendi diğer bazı böyle şöyle değil ise iken üzere "
	"tarafından arasında içinde nin nın nun nün den dan te ta";

static const char arabic[] =
	"في من إلى الى على عن مع حتى منذ بين عند بعد قبل حول خلال دون ضد لدى أن "
	"إن ان أو او أم ثم لكن بل إذا اذا لو كما لأن حيث عندما بينما لا لم لن "
	"ما ليس قد لقد سوف هل هو هي هم هن أنا نحن أنت أنتم هذا هذه ذلك تلك "
	"هؤلاء هنا هناك الذي التي الذين كل بعض غير أي أيضا جدا فقط كان كانت "
	"يكون تكون كانوا تم يتم يمكن له لها لهم به بها فيه فيها منه منها عليه "
	"عليها وفي ومن وهو وهي وقد ولا وكان ولكن وأن بأن أنه أنها إلا";

static const char hindi[] =
	"का की के को में से पर ने तक लिए और या तथा एवं लेकिन परंतु कि तो भी ही "
	"नहीं है हैं था थी थे हो होता होती होते होने हुआ हुई हुए कर करना करने "
	"करता करती करते करें किया किए गया गई गए जा जाता जाती जाते रहा रही रहे "
	"सकता सकती सकते यह वह ये वे इस उस इन उन इसे उसे इसके उसके इसकी उसकी "
	"उनके उनकी मैं हम आप तुम अपना अपनी अपने जो जिस जब तब यदि अगर क्या कोई "
	"किसी कुछ सभी एक बहुत साथ बाद द्वारा वाले वाला वाली";

static const char chinese[] =
	"的 了 是 在 和 与 與 或 及 也 都 就 还 還 而 但 并 並 把 被 让 讓 给 "
	"給 对 對 从 從 向 到 为 為 以 于 於 由 将 將 会 會 能 要 可 有 不 没 "
	"沒 很 更 最 这 這 那 该 該 此 其 之 所 我 你 您 他 她 它 们 們 个 個 "
	"些 一 上 下 中 里 时 時 后 後 前 来 來 去 着 过 過 地 得 吗 嗎 呢 吧 "
	"啊 等 则 則 如 若 只 又 再 已 才 每 各 用 我们 我們 你们 他们 他們 "
	"它们 自己 这个 這個 这些 這些 那个 那些 这样 這樣 这里 这种 一个 一個 "
	"一些 一种 什么 什麼 如果 因为 因為 所以 因此 但是 虽然 而且 并且 或者 "
	"以及 然后 可以 可能 应该 需要 必须 已经 已經 没有 沒有 不是 就是 不会 "
	"不能 对于 关于 通过 其他 其中 所有 任何 例如";

static const char japanese[] =
	"これら それら あれら そして しかし または および ならびに さらに "
	"だから ですが けれど なので ながら について における において によって "
	"により として という といった ための ために ところ ような ように "
	"そうな どこか なにか すべて あなた わたし それぞれ ほとんど ください "
	"ません ました でした でしょう ましょう あります ありま います できる "
	"できない される された されて られる しない なかった だった である "
	"であり なった なって なります なければ ならない かもしれ しれ たくさん "
	"とても 私 僕 彼 彼女 的 等 為 事 時 中 上 方 他 各 化 用 場合";

static const char thai[] =
	"ที่ และ ของ ใน เป็น การ ความ มี ได้ ให้ ไม่ จะ ว่า กับ แต่ หรือ ก็ จาก "
	"โดย เพื่อ ซึ่ง นี้ นั้น อยู่ แล้ว ไป มา ยัง ต้อง คือ ถ้า หาก เมื่อ "
	"เพราะ จึง ด้วย อย่าง ถึง ตาม บน แก่ ต่อ กัน อีก ทุก ทั้ง มาก กว่า เขา "
	"เรา ฉัน ผม คุณ มัน เธอ ครับ ค่ะ นะ อะไร สามารถ สำหรับ ถูก ทำ";

static const char korean[] =
	"그리고 그러나 하지만 또는 또한 그래서 따라서 그런데 이것 그것 이런 "
	"그런 이러한 모든 어떤 다른 우리 나는 내가 있다 있는 있습니다 있을 없다 "
	"없는 없습니다 한다 하는 합니다 하고 하여 해야 했다 된다 되는 됩니다 "
	"이다 입니다 것이 것을 것은 대한 대해 위해 위한 통해 경우 같은 에서 "
	"으로 않은 않는 않습니다";

static const char polish[] =
	"ale albo aby ani aż bez bo by być był była było były będzie będą co "
	"czy dla do gdy gdzie go ich im jak jako je jego jej jest jeśli jeżeli "
	"jeszcze już każdy kiedy kto która które którego której który których "
	"którym lub ma mają mi mnie może można mogą na nad nie niż od on ona "
	"one oni oraz po pod ponieważ przed przez przy również się są ta tak "
	"także tam te tego tej ten też to tu tych tylko tym więc wszystkie za "
	"ze że żeby";

static const char greek[] =
	"και να το τα του της των τον την τη τους τις οι με σε στο στη στην "
	"στον στα στις στους για από προς κατά μετά χωρίς ως που πως ότι αν θα "
	"δεν μην αλλά όπως όταν ενώ είναι ήταν έχει έχουν μπορεί πρέπει ένα "
	"ένας μια μία αυτό αυτή αυτός αυτά αυτές μου σου μας σας όλα κάθε πολύ "
	"πιο μόνο επίσης";

static const char indonesian[] =
	"yang dan di ke dari untuk dengan pada dalam oleh sebagai atau tetapi "
	"namun karena jika kalau agar bahwa ini itu tersebut adalah ialah ada "
	"akan sudah telah sedang masih belum tidak bukan dapat bisa harus juga "
	"hanya saja lebih sangat saya aku anda kamu dia ia kami kita mereka "
	"sebuah suatu para semua setiap beberapa seperti setelah sebelum ketika "
	"saat antara tentang secara maka";

static const char catalan[] =
	"el la els les un una uns unes de del dels al als en amb per pel pels "
	"sense sobre entre fins des que què qui com quan on però perquè si no "
	"també més molt ja és són ser està estan era ha han hi ho es se li em "
	"ens us jo ell ella ells aquest aquesta aquests aquestes això seu seva "
	"seus seves tot tots totes cada altre altres pot poden";

static const char romanian[] =
	"și şi sau dar iar însă că să de la în pe cu din pentru prin fără "
	"despre după până între sub un unei unui al ai ale cel cea cei cele "
	"care ce cine cum când unde dacă nu mai foarte doar este sunt era fi "
	"fost fie are au va vor poate pot trebuie eu el ea noi ei ele se își "
	"lui lor acest această aceste acesta aceasta toate tot fiecare ca";

static const char czech[] =
	"aby ale ani asi až bez bude budou by byl byla bylo byly být co či do "
	"ho jak jako je jeho jejich jen jsem jsme jsou již když kde která které "
	"který kteří lze má mají mezi může na nad ne nebo není než od po pod "
	"podle pokud pouze pro proto protože před při se si své tak také tato "
	"tedy ten tento to tohoto toto ve však všechny za ze že";

static const char persian[] =
	"از به با در بر برای تا که را این آن یک هر هم نیز یا اما اگر چون پس است "
	"هستند بود باشد شد شده شود کرد کرده کند کنند دارد می نمی ها های من ما "
	"شما او آنها خود دیگر همه بین روی باید میشود میکند میتواند";

static const char ukrainian[] =
	"та але або що як це цей ця ці той на до від для за із зі по про при "
	"над під без між не ні так же вже ще якщо коли де який яка яке які він "
	"вона воно вони ми ви його її їх був була було були буде бути може "
	"можна щоб також лише всі усі";

static const char vietnamese[] =
	"và của là có các những một được cho với trong trên từ đến để này đó "
	"không sẽ đã đang cũng khi nếu thì mà như nhưng hoặc hay vì bởi về ra "
	"vào ở tôi bạn chúng nó họ rất chỉ phải";

/*
 * From edition 2 on, "won't" is read as one word, and so is a Korean syllable.
 */
static const char later_english[] =
	"aint arent couldnt hadnt hasnt havent mightnt mustnt neednt shant "
	"shouldnt wasnt werent wouldnt y'all";

static const char later_french[] = "aujourd'hui";

static const char later_korean[] =
	"이 가 은 는 을 를 의 에 도 만 와 과 로 랑 들 것 거 건 걸 게 수 등 및 그 "
	"저 나 너 내 니 제 더 또 안 못 잘 좀 "
	"참 꼭 왜 뭐 뭘 다 한 두 세 할 될 된 본 볼 때 중 후 전 뿐 듯 줄 데 적 개 "
	"년 월 명 번 분 원 아 오 네 난 넌 "
	"너무 정말 진짜 그냥 많이 이제 이거 이건 이게 그거 그건 그게 근데 그래도 "
	"그럼 그렇게 이렇게 어떻게 무슨 "
	"저런 아니 아니고 아니라 아니면 아닌 아주 매우 가장 다시 계속 역시 같다 "
	"같이 때문에 있고 있어 있으면 없고 없어 "
	"해서 하면 하지 에게 부터 까지 보다 처럼 저는 제가";

static const char later_chinese[] =
	"太 挺 真 非常 比较 还是 还有 都是 也是 不过 有点 一点 一下 一直 一样 怎么 "
	"这么 那么 呀 哦 啦 嘛 哈";

/*
 * From edition 3 on, these are English function words.  Chat is full of them.
 */
const char wete_interjections[] =
	"ah ahh aha hmm hmmm hm mmm uh um umm huh haha hahaha hehe heh hah lol "
	"lmao lmfao omg wow oops woops whoops welp ugh yeah yea yep yup nope nah "
	"btw fyi imo imho afaik iirc tbh pls plz thx";

const wete_language wete_languages[] = {
	[WETE_LANGUAGE_NONE] = {"none", false, NULL, NULL},
	[WETE_LANGUAGE_ENGLISH] = {"english", true, english, later_english},
	{"arabic", true, arabic, NULL},
	{"armenian", true, NULL, NULL},
	{"basque", true, NULL, NULL},
	{"catalan", true, catalan, NULL},
	{"chinese", false, chinese, later_chinese},
	{"czech", false, czech, NULL},
	{"danish", true, NULL, NULL},
	{"dutch", true, dutch, NULL},
	{"finnish", true, NULL, NULL},
	{"french", true, french, later_french},
	{"german", true, german, NULL},
	{"greek", true, greek, NULL},
	{"hindi", true, hindi, NULL},
	{"hungarian", true, NULL, NULL},
	{"indonesian", true, indonesian, NULL},
	{"irish", true, NULL, NULL},
	{"italian", true, italian, NULL},
	{"japanese", false, japanese, NULL},
	[WETE_LANGUAGE_KOREAN] = {"korean", false, korean, later_korean},
	{"lithuanian", true, NULL, NULL},
	{"nepali", true, NULL, NULL},
	{"norwegian", true, NULL, NULL},
	{"persian", false, persian, NULL},
	{"polish", false, polish, NULL},
	{"portuguese", true, portuguese, NULL},
	{"romanian", true, romanian, NULL},
	{"russian", true, russian, NULL},
	{"serbian", true, NULL, NULL},
	{"spanish", true, spanish, NULL},
	{"swedish", true, NULL, NULL},
	{"tamil", true, NULL, NULL},
	{"thai", false, thai, NULL},
	{"turkish", true, turkish, NULL},
	{"ukrainian", false, ukrainian, NULL},
	{"vietnamese", false, vietnamese, NULL},
	{"yiddish", true, NULL, NULL},
};

const int wete_n_languages = WETE_LENGTH(wete_languages);
