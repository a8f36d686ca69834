"""Ordinary Japanese words for people: kin, ranks, trades, and the things that only people do."""

import re

from ...base.kinship import Kin, kin_words


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


HONORIFIC = re.compile("(?:さん|さま|様|君|くん|ちゃん|ちやん|どん|はん|殿|どの|氏)$")
PLURALS = _words("たち 達 ら 等 ども 共 がた 方 連 連中")

KIN = kin_words(
    {
        Kin("spouse", "f"): "妻 家内 女房 細君 妻君 奥 奥方 夫人 内儀 嬶 後妻 先妻 新妻 愛妻",
        Kin("spouse", "m"): "夫 亭主 良人",
        Kin("parent", "f"): "母 母親 母上 母君 ふくろ 袋 かあ 母っ っ母 っか 実母 老母 阿母 ママ",
        Kin("parent", "m"): "父 父親 父上 父君 親父 おやじ 親爺 とう 父っ 実父 老父 阿父 パパ",
        Kin("parent", "f", "step"): "継母 養母",
        Kin("parent", "m", "step"): "継父 養父",
        Kin("child", "f"): "娘 むすめ 長女 次女 二女 三女 一人娘 令嬢 嬢 愛嬢 末娘",
        Kin("child", "m"): "息子 むすこ 長男 次男 二男 三男 倅 伜 せがれ 一人息子 令息 嫡男",
        Kin("child"): "子 子供 子ども こども 愛児 総領 赤ん坊 赤坊 赤子",
        Kin("child", "f", "step"): "養女",
        Kin("child", "", "step"): "養子",
        Kin("sibling", "f", "elder"): "姉 ねえ 姉上 実姉 姉君",
        Kin("sibling", "f", "younger"): "妹 実妹 いもうと",
        Kin("sibling", "m", "elder"): "兄 にい 兄上 兄貴 実兄 兄君",
        Kin("sibling", "m", "younger"): "弟 実弟 おとうと",
        Kin("grandparent", "f"): "祖母",
        Kin("grandparent", "m"): "祖父",
        Kin("grandchild"): "孫",
        Kin("grandchild", "f"): "孫娘",
        Kin("aunt or uncle", "f"): "叔母 伯母 おば",
        Kin("aunt or uncle", "m"): "叔父 伯父 おじ",
        Kin("niece or nephew", "f"): "姪",
        Kin("niece or nephew", "m"): "甥",
        Kin("cousin"): "従兄弟 いとこ",
        Kin("cousin", "f"): "従姉 従妹",
        Kin("cousin", "m"): "従兄 従弟",
        Kin("parent-in-law", "f"): "姑 義母",
        Kin("parent-in-law", "m"): "舅 義父",
        Kin("sibling-in-law", "f"): "義姉 義妹 嫂",
        Kin("sibling-in-law", "m"): "義兄 義弟",
        Kin("relative"): "親類 親戚",
        Kin("relative", "f"): "嫁",  # a wife, or a son's
        Kin("relative", "m"): "婿",
        Kin("friend"): "友 友人 友達 友だち 親友 旧友 相棒 仲間 同級生 幼馴染",
        Kin("enemy"): "敵 かたき 仇 宿敵 仇敵",
        Kin("lover"): "恋人 愛人 情婦 情夫 許嫁 いいなずけ 婚約者 妾",
        Kin("master"): "主人 主君 師匠 師 親分 雇い主 上司",
        Kin("servant"): "家来 けらい 部下 手下 子分 弟子 助手 下男 召使 召使い 執事 書生 従者 秘書 門弟",
        Kin("servant", "f"): "女中 下女 乳母",
    }
)
# These mean kin only inside お…さん: bare, 奥 is the back of a house and 袋 a bag.
POLITE_ONLY = _words("奥 ふくろ 袋 とう かあ 父っ 母っ っ母 っか にい ねえ 嬢 じい ばあ かみ")
PAIRS = {"夫婦": "spouse", "夫妻": "spouse", "兄弟": "sibling", "姉妹": "sibling", "兄妹": "sibling", "姉弟": "sibling"}
PAIRS |= {"きょうだい": "sibling", "親友": "friend", "友達": "friend", "友だち": "friend", "恋人": "lover"}
COUPLES = (
    ("じい|爺", "ばあ|婆"),
    ("^(父|とう)", "^(母|かあ)"),
    ("^(叔父|伯父|おじ)$", "^(叔母|伯母|おば)$"),
    ("^王$", "妃|きさき"),
)

FEMALE_ENDING = re.compile("[子代江枝恵美]$")
FEMALE_TITLES = _words("夫人 未亡人 嬢 令嬢 女史 奥 婆 ばあ おば 叔母 伯母 姫 御前 尼 后 妃")
TITLES = FEMALE_TITLES | _words(
    "先生 博士 教授 学士 医師 医者 探偵 警部 警部補 警視 刑事 巡査 検事 判事 弁護士 大将 中将 少将 大佐 中佐 少佐 "
    "大尉 中尉 少尉 軍曹 伍長 将軍 提督 公爵 侯爵 伯爵 子爵 男爵 卿 王 女王 王子 王女 皇帝 大臣 閣下 殿下 陛下 社長 "
    "部長 課長 係長 校長 教頭 団長 隊長 船長 艦長 署長 村長 院長 監督 和尚 上人 法師 神父 牧師 禅師 僧正 少年 青年 "
    "老人 翁 爺 じい おじ 叔父 伯父 親方 隠居 旦那 長者 太夫 大夫 大尽 公 坊"
)
ROLES = (frozenset(KIN) | TITLES | _words(
    "男 女 少女 老婆 老女 婦人 紳士 小僧 坊主 僧 侍 武士 浪人 殿 番頭 女将 かみ 芸者 芸妓 車夫 船頭 百姓 漁師 漁夫 "
    "猟師 樵 きこり 大工 地主 大家 泥棒 盗人 盗賊 賊 犯人 怪人 乞食 仙人 魔女 悪魔 神 鬼 天狗 看護婦 車掌 給仕 "
    "ボーイ 女給 マダム 下人 役人 同心 奉行 頭領 首領 若者 客 ばあや 婆や じいや 爺や 姥 うば きさき 兵士 警官 "
    "坊や 小使"
)) - {"公", "卿", "妾", "坊", "師", "敵", "仇", "かたき", "友", "子", "仲間"}  # fmt: skip
# Anyone may be called these, so they rank below a name that is used as often.
VAGUE = _words(
    "男 女 客 子供 子ども こども 少年 少女 青年 若者 婦人 紳士 友人 友達 友だち 親友 親類 親戚 部下 手下 家来 けらい "
    "神 悪魔 犯人 警官 巡査 役人 百姓 兵士 恋人 同級生 賊 夫 嫁 娘 医者 泥棒 芸者 探偵 坊主 鬼"
)
ROLE_ENDING = re.compile(
    ".(?:[師士官夫婦主長員者手姫王僧尼女男爺婆郎屋]|使い|つかい|売り?|守り?|[^一二三四五六七八九十何数幾]人)$"
)
ANIMALS = _words(
    "犬 猫 猿 雉 雉子 熊 兎 鹿 亀 狐 狸 狼 馬 牛 豚 羊 山羊 鼠 虎 獅子 象 蛙 蛇 蟹 鶴 雀 烏 鴉 鳩 梟 鷹 燕 鶏 家鴨 "
    "栗鼠 猪 蟻 蜂 蜘蛛 竜 山猫 河童 ライオン"
)
ANIMAL_READINGS = _words(
    "いぬ ねこ さる きじ くま うさぎ しか かめ きつね たぬき おおかみ ねずみ とら かえる へび かに つる すずめ からす"
)

NOT_PEOPLE = _words(
    "人 ひと 者 もの 物 事 こと 方 ほう 方々 人々 人間 人物 自分 自身 自己 相手 皆 みな みんな 皆様 一同 一行 両人 "
    "二人 ふたり 三人 一人 ひとり 本人 当人 他人 大人 世間 連中 仲間 夫婦 兄弟 親子 家族 一家 両親 親 奴 やつ 諸君 "
    "誰 彼 彼女 読者 作者 筆者 見物 群衆 顔 目 眼 口 手 足 頭 胸 心 声 気 身 体 からだ 身体 姿 様子 言葉 話 返事 名 "
    "名前 実 今 時 とき 日 今日 今度 昔 前 後 あと 先 上 下 中 うち 内 外 ところ 所 家 部屋 一方 他 ほか 一つ わけ "
    "はず ため 為 つもり まま 通り 場合 最初 最後 結果 問題 事件 事実 理由 意味 苦労 馳走 気の毒 かげ 陰 蔭 互い 互 "
    "世話 疲れ 生憎 待ち遠 月 星 天道 てんとう 前 まえ めえ 貴 有 何 子 勝手 様 殿 君 氏 さん 一 両手 片手 右手 左手 "
    "上手 下手 大丈夫 丈夫 工夫 成長 身長 貴女 貴方 男女 父母 全員 欠員 真中 真ん中 精神 調子 容子 態度 心持 考え "
    "感じ 答 答え 手紙"
)
ACTS = _words(
    "言う 云う 答える 尋ねる 訊く 聞く 叫ぶ 笑う 呟く 頷く 話す 語る 怒鳴る 囁く 泣く 黙る 考える 驚く 申す 仰る "
    "問う 微笑む 喜ぶ 怒る 頼む 見詰める 眺める 睨む 振り返る 振り向く 立ち上がる 座る 坐る 返事 挨拶 説明 苦笑 微笑 "
    "呼ぶ 見回す 見上げる 聞き返す 言い出す 歩く 駆け出す 帰る 出掛ける 思う 逃げる 逃げ出す 見る 見付ける 命ずる "
    "教える 叱る 謝る 飛び掛かる 立ち止まる 握る 抱く 読む 書く"
)
OWNED = _words("顔 声 手 目 眼 言葉 肩 姿 胸 口 傍 そば 背中 頭 心 膝 耳 話 家 部屋") | frozenset(KIN) - POLITE_ONLY - {
    "子"
}
FIRST_PERSON = _words("私 わたし わたくし あたし 僕 ぼく 俺 おれ 己 吾輩 我輩 余 予 わし 自分")
# After one of these, が marks a thing that is, and not a person who does.
STATES = _words("無い 有る 立つ 付く 出る 為る 成る 出来る 分かる 見える 聞こえる")
PLACE_ENDING = re.compile(".[村町山川島寺橋駅邸館港湖峠岬国県郡城園場院宮堂家]$")
LIGHT_VERBS = _words(
    "為る 居る 有る 成る 出来る 就く 因る 依る 取る 対する 関する 於く 仕舞う 御座る 致す 於ける 違う 知れる"
)
SAYING = _words(
    "言う 云う 答える 尋ねる 訊く 聞く 叫ぶ 呟く 話す 語る 怒鳴る 囁く 申す 仰る 問う 頼む 聞き返す "
    "言い出す 命ずる 呼ぶ 叱る 続ける 付け加える 付け足す 繰り返す 促す 返事 挨拶 説明 質問 注意 声 "
    "呼び掛ける 話し掛ける 言い放つ 喚く 教える"
)
LISTENING = _words("驚く 黙る 頷く 聞こえる 振り返る 振り向く びっくり 吃驚 困る 躊躇 思う 考える 感ずる 感じる")
MALE_ENDING = re.compile("[郎朗助介輔吉蔵造男雄夫彦平次治作太衛門]$")
MALE_ROLES = _words(
    "男 少年 青年 翁 爺 じい おじ 叔父 伯父 旦那 王 王子 和尚 親方 紳士 小僧 坊主 僧 侍 武士 番頭 車夫 殿 "
    "大将 中将 少将 大佐 中佐 少佐 大尉 中尉 少尉 将軍 公爵 侯爵 伯爵 子爵 男爵"
)
FEMALE_ROLES = FEMALE_TITLES | _words(
    "女 少女 老婆 老女 婦人 女将 かみ 芸者 芸妓 魔女 看護婦 女給 マダム ばあや 婆や 姥 うば きさき 女王 王女"
)

# What turns a story.
EVENTFUL = re.compile(
    "死[んにぬ]|亡くな|殺[さし]|自殺|結婚|嫁[にいぐ]|縁談|離[縁婚]|恋|告白|白状|打ち明け|秘密|発見|盗[まん]|捕[まらえ]|逃げ|"
    "行方|決心|喧嘩|事件|病気|危篤|別れ[たを]|出会|知り合い|[初始はじ]めて|ついに|遂に|とうとう"
)
# Before a given name, the dictionary may take one of these for a surname.
KANJI_ADVERBS = _words("尚 猶 又 唯 只 皆 今 矢張 丁度 屹度 最早 早速 成程 勿論")
