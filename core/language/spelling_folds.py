"""Spellings that a search should not tell apart. Folding keeps a text's length, so offsets survive it."""

import unicodedata
from functools import cache

OLD_AND_NEW = (
    "亞亜惡悪壓圧圍囲爲為醫医壹壱飮飲隱隠榮栄營営衞衛驛駅圓円鹽塩緣縁艷艶應応歐欧毆殴櫻桜奧奥橫横溫温穩穏假仮價価畫画會会囘回"
    "壞壊懷懐繪絵擴拡覺覚學学嶽岳樂楽渴渇卷巻陷陥勸勧寬寛關関歡歓觀観氣気歸帰龜亀僞偽戲戯犧犠舊旧據拠擧挙虛虚峽峡挾挟狹狭鄕郷"
    "曉暁區区驅駆勳勲徑径惠恵溪渓經経繼継莖茎螢蛍輕軽鷄鶏藝芸擊撃缺欠儉倹劍剣圈圏檢検權権獻献縣県險険顯顕驗験嚴厳效効廣広恆恒"
    "鑛鉱號号國国黑黒濟済碎砕齋斎劑剤雜雑參参慘惨棧桟蠶蚕贊賛殘残絲糸齒歯兒児辭辞濕湿實実舍舎寫写釋釈壽寿收収從従澁渋獸獣縱縦"
    "肅粛處処緖緒敍叙奬奨將将燒焼稱称證証乘乗剩剰壤壌孃嬢條条淨浄狀状疊畳讓譲釀醸觸触寢寝愼慎眞真盡尽圖図粹粋醉酔隨随髓髄數数"
    "樞枢瀨瀬聲声靜静齊斉攝摂竊窃專専戰戦淺浅潛潜纖繊踐践錢銭禪禅雙双壯壮搜捜插挿爭争總総聰聡莊荘裝装騷騒增増臟臓藏蔵屬属續続"
    "墮堕體体對対帶帯滯滞臺台瀧滝擇択澤沢單単擔担膽胆團団彈弾斷断癡痴遲遅晝昼蟲虫鑄鋳廳庁聽聴鎭鎮遞逓鐵鉄轉転點点傳伝黨党盜盗"
    "燈灯當当鬪闘德徳獨独讀読屆届繩縄貳弐惱悩腦脳霸覇廢廃拜拝賣売麥麦發発髮髪拔抜蠻蛮祕秘濱浜拂払佛仏竝並變変邊辺邉辺辨弁瓣弁"
    "辯弁舖舗步歩寶宝豐豊沒没飜翻每毎萬万滿満默黙彌弥譯訳藥薬與与豫予餘余譽誉搖揺樣様謠謡來来賴頼亂乱覽覧龍竜兩両獵猟綠緑壘塁"
    "淚涙勵励禮礼靈霊齡齢戀恋爐炉勞労樓楼郞郎錄録灣湾髙高﨑崎𠮷吉ゐいゑえヰいヱえ’'"
)
KATAKANA_OFFSET = ord("ァ") - ord("ぁ")
ALPHABET_CODES = range(0x41, 0x530)  # Latin, Greek and Cyrillic
OTHER_WIDTH_CODES = range(0xFF01, 0xFF9E)  # full-width ASCII and half-width kana


@cache
def _table() -> dict[int, str]:
    table = {code: chr(code - KATAKANA_OFFSET) for code in range(ord("ァ"), ord("ヶ") + 1)}
    table |= {ord(old): new for old, new in zip(OLD_AND_NEW[::2], OLD_AND_NEW[1::2], strict=True)}
    for code in (*ALPHABET_CODES, *OTHER_WIDTH_CODES):
        plain = unicodedata.normalize("NFKC", chr(code)).lower()
        if len(plain) == 1 and plain != chr(code):
            table[code] = table.get(ord(plain), plain)
    return table


def fold(text: str) -> str:
    """Lower case, hiragana for katakana, new kanji for old, and one width."""
    return text.translate(_table())


def fold_query(text: str) -> str:
    """Typed text has no offsets to keep, so half-width voiced marks can be joined too."""
    return fold(unicodedata.normalize("NFKC", text))


def has_kana(text: str) -> bool:
    """Folding joins the two kinds of kana, which a count keeps apart."""
    return any("ぁ" <= character <= "ヺ" for character in text)
