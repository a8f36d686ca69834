"""How questions are put in Japanese."""

import re

from ...base.kinship import Kin, kin_words
from ..spelling_folds import fold
from ..wordings import Replies, Suggested, Wordings
from ..words import WORD
from .ja_counting import HOW_OFTEN, count_request
from .ja_counting import WORD as WORD_CALLED
from .ja_keywords import CHAPTER_RANGE, FILLER, KEYWORDS, TELLINGS
from .ja_lexicon import HONORIFIC, KIN
from .ja_numerals import NUMERAL
from .ja_words import NAME_TAGS, tokenize

ONLY_ASKED = {
    Kin("spouse"): "配偶者 結婚相手 連れ合い つれあい",
    Kin("spouse", "f"): "嫁 かみ",
    Kin("spouse", "m"): "旦那 だんな",
    Kin("parent"): "親 両親 父母",
    Kin("sibling"): "きょうだい 兄弟姉妹 兄妹 姉弟",
    Kin("sibling", "f"): "姉妹",
    Kin("sibling", "m"): "兄弟",
    Kin("grandparent"): "祖父母",
    Kin("grandparent", "f"): "ばあ",
    Kin("grandparent", "m"): "じい",
    Kin("parent-in-law", "f"): "義理の母",
    Kin("parent-in-law", "m"): "義理の父",
    Kin("sibling-in-law", "f"): "義理の姉 義理の妹",
    Kin("sibling-in-law", "m"): "義理の兄 義理の弟",
    Kin("relative"): "家族",
}
ASKED_KIN = {fold(word): kin for word, kin in (KIN | kin_words(ONLY_ASKED)).items()}
KIN_WORD = "|".join(sorted(ASKED_KIN, key=len, reverse=True))
POLITE = "(?:さん|さま|様|ちゃん|君)?"
ROLES = dict(
    pair.strip().split("=")
    for pair in """wife=妻, husband=夫, spouse=配偶者, mother=母, father=父, parent=親, daughter=娘, son=息子,
    child=子, sister=姉妹, brother=兄弟, sibling=きょうだい, elder sister=姉, younger sister=妹, elder brother=兄,
    younger brother=弟, grandmother=祖母, grandfather=祖父, grandparent=祖父母, granddaughter=孫娘, grandson=孫,
    grandchild=孫, aunt=おば, uncle=おじ, aunt or uncle=おじ・おば, niece=姪, nephew=甥, niece or nephew=甥・姪,
    cousin=いとこ, mother-in-law=義母, father-in-law=義父, parent-in-law=義理の親, daughter-in-law=息子の妻,
    son-in-law=娘の夫, child-in-law=義理の子, sister-in-law=義理の姉妹, brother-in-law=義理の兄弟,
    sibling-in-law=義理のきょうだい, relative=親戚, friend=友人, enemy=敵, lover=恋人, master=主人,
    servant=使用人""".split(",")
)
IS = "(?:ですか|でしたか|でしょうか|でしたっけ|だっけ|なの|だ|か)?"
TELL = "を(?:教えて|挙げて)(?:ください|下さい)?"
AS_A_PERSON = "(?:さん|君|くん|氏|様|先生|夫人|[はがのをにと]|って)"
NUMBER = "[0-9０-９一二三四五六七八九十百千万半]+"
# Hiragana straight after a kanji is an ending, unless a particle comes between.
KANA_RUN = re.compile("(?:(?<![ぁ-ゖ㐀-鿿々])|(?<=[㐀-鿿々][のはがをにと]))[ぁ-ゖー]{3,}|[ァ-ヺー]{3,}")


def bare_name(name: str) -> str:
    return bare if len(bare := HONORIFIC.sub("", name)) > 1 and not bare.startswith("お") else name


def names(text: str) -> list[str]:
    return [word.surface for word in tokenize(text).words if word.tag in NAME_TAGS]


def told_names(answer: str) -> list[str]:
    return names(answer) + re.findall("[ァ-ヺ][ァ-ヺー]+", answer)


def proper_names(question: str) -> list[str]:
    """The dictionary takes many a rare word for a name, so only one that is treated as a person counts."""
    people = [
        name for name in names(question) if len(name) > 1 and re.search(f"{re.escape(name)}{AS_A_PERSON}", question)
    ]
    return people + re.findall("『([^』]+)』", question)


def name_words(text: str) -> list[str]:
    return names(text) + re.findall("[ァ-ヺー]{4,}|[㐀-鿿々]{3,}", text)


def sounds(text: str) -> list[str]:
    """The dictionary may cut a reading anywhere, so each run of kana is also tried whole against the ruby."""
    runs = [(run, re.sub("(?:とは|って|[はがをにのとでも]).{0,5}$", "", run)) for run in KANA_RUN.findall(text)]
    return list(dict.fromkeys(kana for pair in runs for kana in pair if len(kana) > 2))


def _role(kin: Kin) -> str:
    plain = ROLES[kin._replace(qualifier="").role]
    return ROLES.get(kin.role, f"義理の{plain}" if kin.qualifier == "step" else plain)


def _about(subject: str, question: str, pronoun: re.Match[str] | None) -> str:
    if pronoun is None:
        return f"{subject}の{question}"
    owner = f"{subject}の" if pronoun[0] == "その" else subject
    return question[: pronoun.start()] + owner + question[pronoun.end() :]


def _terms(words: str) -> frozenset[str]:
    return frozenset(WORD + fold(word) for word in words.split())


WORDINGS = Wordings(
    recognised=re.compile("[ぁ-ゖ]|^[^a-z]*[㐀-鿿ァ-ヺｦ-ﾝ][^a-z]*$"),
    frame=re.compile(
        "(?:を|は)?(?:すべて|全て|全員|全部)?(?:挙げ|あげ|教え|答え|述べ)(?:て(?:ください|下さい)?|なさい|よ)[。？?]?$"
        "|と(?:考えられ|思われ)(?:ます|る)|(?:この|その)?(?:小説|作品|本文|物語|お話)(?:の?中)?[でにの]"
    ),
    empty_words=_terms("何 誰 何処 何故 幾ら どんな どの どう 如何 人物 名前 方法 事情 理由 関係 続柄"),
    interrogative=re.compile("何|なに|なん|誰|だれ|どこ|いつ|いくら|いくつ|どんな|どの|どう|なぜ"),
    any_book_words=_terms("主人公 語り手 登場 粗筋 要約 テーマ 主題 結末 最後 最初 起こる 起きる 話 章 舞台 作者"),
    called_a_book=(
        re.compile("(?:小説|童話|作品)$"),
        re.compile("の(?:お話|本文|物語|あらすじ|作中)|という(?:小説|作品|本|話)"),
    ),
    before_title=re.compile("(?!)"),
    after_title=re.compile("^[でにの]は?、?"),
    genre=re.compile(r"^(?:小説|随筆|童話|戯曲|長編|短編)\s+"),
    comparing=re.compile("共通|違い|比べ|比較|両方|両作|どちら|それぞれ|似て"),
    whole_story=re.compile(
        fold(
            "あらすじ|要約|テーマ|主題|教訓は|象徴|^(?:この|物語の|小説の)*舞台は|作者[がはの].{0,8}(?:伝え|言いた|いいた|意図)"
        )
    ),
    recap=re.compile(
        "(?:#|こ[これ]まで|(?:今|いま)まで|この(?:本|小説|作品|物語|お?話)|(?P<within>.+?))??"
        "(?:[でに]?は|[でにのを]|って)?、? *"
        f"(?:(?:あらすじ|粗筋|要約|内容|お?話|出来事|できごと|まとめ)(?:は(?:何|なに|なん)?{IS}|{TELL})?"
        "|(?:何|なに)が(?:起[きこ]|おき|おこ|あ)(?:っ?た|る|り?ま(?:した|す))(?:の|か|のですか)?"
        f"|どんな(?:お?話|物語|内容){IS}|(?:あらすじを)?(?:要約して|まとめて)(?:ください|下さい)?)"
    ),
    latest_chapter=re.compile("(?:最後|最新|直前|この)の?章|最終章"),
    ending=re.compile(
        f"(?:この)?(?:お?話|物語|小説)?の?(?:最後|結末|終わり|らすと)(?:{TELL}|は?(?:どうな(?:る|った|り?ま(?:す|した))の?)?{IS})"
    ),
    proper_names=proper_names,
    told_names=told_names,
    hero=re.compile("主人公"),
    narrator=re.compile("語り手"),
    kin=ASKED_KIN,
    kin_after=re.compile(f"{POLITE}のお?({KIN_WORD})(?![㐀-鿿](?<![様君達]))"),
    kin_before=re.compile("(?!)"),
    bare_kin=re.compile(f"お?({KIN_WORD}){POLITE}"),
    ownerless=re.compile(f"お?(?:{KIN_WORD}){POLITE}は"),
    keywords=KEYWORDS,
    filler=FILLER,
    chapter_range=CHAPTER_RANGE,
    expected=tuple(
        (re.compile(asked), answer)
        for asked, answer in (
            ("いくら|金額|値段", f"{NUMBER}[円銭両文厘]"),
            ("何歳|何才|いくつ|年齢", f"{NUMBER}[歳才つ]"),
            ("どれ(?:くらい|ぐらい|ほど)|どのくらい|期間", f"{NUMBER}[年月日時分週間里町丁尺ケヶか]"),
            ("いつ(?!も)", f"{NUMBER}[年月日時]|[春夏秋冬朝晩夜]"),
            ("何色", "[赤青白黒黄紫紅緑]色?|.色"),
            ("何([人年月日時号番倍貫匹本枚個軒里円杯階])", NUMBER + r"\1"),
            ("続柄|どんな関係|どういう[^、。]{0,4}(?:関係|親[族戚類])|間柄", "|".join(KIN)),
        )
    ),
    cues=(
        (re.compile("なぜ|どうして|理由|せい|事情|原因"), "から|ので|ため|せい|おかげ"),
        (re.compile("名前|何と(?:いう|いい|言)|渾名|あだ名|本名|名は"), "と(?:い[ういっ]|云|言|呼|名)|名"),
    ),
    asks_for={
        "character": re.compile(f"誰|だれ|人物|(?:[人男女者性]|{KIN_WORD}){POLITE}の名"),
        "place": re.compile("どこ|場所"),
    },
    opener=re.compile(r"^\s*(?:(?:では|じゃあ|それでは|それから|なら|ちなみに)、?|で、)+"),
    pronoun=re.compile("彼女|彼ら|彼(?![岸方処])|[そあ]の(?:人物|ひと|人|男|女|子)|その(?![後時とこ他ほ])"),
    elliptic=re.compile(
        "(?:なぜ|どうして|いつ(?!も)|どこで).{0,9}$|それは|それで|その後|そのあと|他に|ほかに|第?.{1,4}章[でに]?は\\W*$"
    ),
    pronoun_sexes={"彼": "m", "その男": "m", "あの男": "m", "彼女": "f", "その女": "f", "あの女": "f"},
    only_a_name=r"{name}(?:さん)?は?\W*",
    about=_about,
    count_again="「{word}」は何回？",
    chapter=re.compile(f"第?(?P<number>{NUMERAL})[章話]"),
    only_a_chapter=r"{chapter}(?:[でに]?は|なら|だと)?\W*",
    in_chapter="{chapter}で{question}",
    count=count_request,
    how_often=re.compile(f"{HOW_OFTEN}|回数|(?:登場|出現|使用)数"),
    about_wording=re.compile(f"(?:という|って|との){WORD_CALLED}|単語|文字|(?:登場|出現|使用)回?数"),
    cannot_tell=re.compile(
        "^(?:不明|わかりません|分かりません|申し訳)|(?:判断|特定|確認|断定|回答|お答え)(?:が|は|することは?)?でき(?:ません|ない(?:です)?(?:。|$))"
        "|(?:本文|文章|抜粋|文中|資料|箇所|情報|記述|記載)[^。]{0,30}(?:[わ分]か(?:りません|らない)|不明|読み取れ(?:ません|ない)"
        "|(?:書かれて|記されて|述べられて|示されて)(?:いません|いない)|見(?:つか|当た|あた)(?:りません|らない))"
        "|(?:記述|記載|情報|言及)[はが](?:ありません|ない)"
    ),
    yes_or_no=re.compile("はい|いいえ|ええ|いえ、"),
    replies=Replies(
        separator="、",
        not_found="本文には見つかりませんでした。",
        not_found_so_far="ここまでの本文には見つかりませんでした。",
        times=lambda count: f"{count}回",
        word_times="{word}{times}",
        counted="{counts}（{place}で、{words}という表記を数えました）。",
        quoted="「{word}」",
        book="『{title}』",
        chapter="{book}の「{chapter}」",
        so_far="{place}のここまで（「{reached}」まで）",
        part_way="{place}のここまで（「{reached}」の途中まで）",
        character="人物の{name}を指すと見られるのは、ほかの呼び名も含めて{times}です。",
        no_such_book="「{title}」という本も章も、見つかりませんでした。",
        other_book="質問は『{title}』についてですが、選ばれている本は『{chosen}』です。",
        no_such_chapter="{place}には、その章がありません。",
        related="{source}は{target}の{role}です。",
        role=_role,
        absent="「{name}」は出てきません。",
        beyond_an_excerpt="この問いには、抜粋では答えられません。物語全体を読んで考えるチャットモデルが必要です。",
        unclear_count=(
            "何を数えるのか、はっきりしません。「雨」は何回？　のように、言葉をかぎかっこに入れてください。"
            "本全体か、一つの章で数えられます。"
        ),
    ),
    tellings=TELLINGS,
    suggested=Suggested(
        cast="主な登場人物は？",
        so_far="ここまでのあらすじは？",
        chapter="第{number}章では何が起きた？",
        chapter_called="{name}では何が起きた？",
        who="{name}はどんな人？",
        first_seen="{name}の初登場はどこ？",
        relative="{name}の{role}は誰？",
        related="{first}と{second}の関係は？",
        topic=re.compile("(?<![一-龥ァ-ヴー々])(?:[一-龥]{1,3}|[ァ-ヴー]{3,})(?=[をが])"),
        says_about="{name}は{word}について何と言った？",
        someones="{name}の{role}",
        who_says="次の台詞は誰のもの？　{words}",
        missing_name="空欄に入るのは誰？　{sentence}",
        missing_number="空欄に入る数はいくつ？　{sentence}",
    ),
)
