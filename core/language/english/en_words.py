"""English words, stemmed for search."""

import re

from ..spaced_words import tokenize_spaced
from ..words import Tokens

STOP_WORDS = frozenset(
    """a about an and are as at be because been being but by can could did do does for from had has have he her
    hers him his how i if in into is it its me my of on or our s she so than that the their them then there these
    they this those to us was we were what when where which who whom whose why will with would you your""".split()
)
# A question says "did she go" where the book says "she went", and no stemmer joins those.
IRREGULAR = {
    form: forms[0]
    for forms in map(
        str.split,
        """arise arose arisen, awake awoke, bear bore borne, beat beaten, become became, begin began begun,
        bend bent, bid bade, bind bound, bite bit bitten, blow blew blown, break broke broken, bring brought,
        build built, burn burnt, buy bought, catch caught, choose chose chosen, cling clung, come came, creep crept,
        die died dying, dig dug, draw drew drawn, dream dreamt, drink drank drunk, drive drove driven, dwell dwelt,
        eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, flee fled, fling flung,
        fly flew flown, forbid forbade forbidden, forget forgot forgotten, forgive forgave forgiven,
        freeze froze frozen, get got gotten, give gave given, go went gone goes, grow grew grown, hang hung,
        hear heard, hide hid hidden, hold held, keep kept, kneel knelt, know knew known, lay laid, lead led,
        leap leapt, learn learnt, leave left, lend lent, light lit, lose lost, make made, mean meant, meet met,
        pay paid, ride rode ridden, ring rang rung, rise rose risen, run ran, say said, see saw seen, seek sought,
        sell sold, send sent, shake shook shaken, shine shone, shoot shot, show shown, sing sang sung,
        sink sank sunk, sit sat, slay slew slain, sleep slept, speak spoke spoken, spend spent, spin spun,
        spring sprang sprung, stand stood, steal stole stolen, stick stuck, strike struck, swear swore sworn,
        sweep swept, swim swam swum, swing swung, take took taken, teach taught, tear tore torn, tell told,
        think thought, throw threw thrown, understand understood, wake woke woken, wear wore worn,
        weave wove woven, weep wept, win won, write wrote written, man men, woman women, child children,
        foot feet, tooth teeth, goose geese, mouse mice, wife wives, wolf wolves, thief thieves, knife knives
        """.split(","),
    )
    for form in forms[1:]
}

# British and American, each way.
SPELLINGS = (
    (r"(?<=\w{3})our", "or"),
    (r"(?<=\w{3})or", "our"),
    (r"(?<=\w{3}[iy])s(?=e|ing|ation)", "z"),
    (r"(?<=\w{3}[iy])z(?=e|ing|ation)", "s"),
    (r"(?<=\w{3}t)re\b", "er"),
    (r"(?<=\w{3}t)er\b", "re"),
    (r"(?<=\w{2}en)ce\b", "se"),
    (r"(?<=\w{2}en)se\b", "ce"),
    (r"\bgrey", "gray"),
    (r"\bgray", "grey"),
)


def spellings(word: str) -> list[str]:
    """Some are no words, and so are found in no book."""
    return list(dict.fromkeys([word, *(re.sub(one, other, word) for one, other in SPELLINGS)]))


def tokenize(text: str) -> Tokens:
    return tokenize_spaced(text, "en", STOP_WORDS, IRREGULAR)
