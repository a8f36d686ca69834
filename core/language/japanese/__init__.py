"""Japanese."""

import re

from ..definition import Language
from ..sentences import UNSPACED
from .lexicon import EVENTFUL, FIRST_PERSON, KIN
from .mentions import find_mentions
from .numerals import amounts, chapter_number, read_number
from .people import find_people
from .questions import WORDINGS, bare_name, name_words, names, sounds
from .quotations import find_quotations
from .speakers import find_speakers
from .subjects import find_subjects
from .ties import find_ties
from .words import tokenize

JAPANESE = Language(
    code="ja",
    script=UNSPACED,
    tokenize=tokenize,
    stages=(find_quotations, find_mentions, find_people, find_subjects, find_speakers, find_ties),
    wordings=WORDINGS,
    kin=KIN,
    first_person=FIRST_PERSON,
    describing=re.compile("と[い云言]う[のは㐀-鿿]|は[^。「]{4,}(?:であ[るっ]|だった|でした|なり。)"),
    eventful=EVENTFUL,
    number=read_number,
    amounts=amounts,
    chapter_number=chapter_number,
    names=names,
    bare_name=bare_name,
    name_words=name_words,
    sounds=sounds,
)
