"""Japanese."""

import re

from ..definition import Language
from ..sentences import UNSPACED
from ..shared.outside_story import drop_names_outside_story
from .ja_descriptions import DESCRIPTIONS, SCENE_OPENING
from .ja_lexicon import EVENTFUL, FIRST_PERSON, KIN
from .ja_mentions import find_mentions
from .ja_numerals import amounts, chapter_number, read_number
from .ja_people import find_people
from .ja_questions import WORDINGS, bare_name, name_words, names, sounds
from .ja_quotations import find_quotations
from .ja_scripts import find_script_speakers
from .ja_speakers import find_speakers
from .ja_subjects import find_subjects
from .ja_ties import find_ties
from .ja_words import tokenize

JAPANESE = Language(
    code="ja",
    script=UNSPACED,
    tokenize=tokenize,
    stages=(
        find_quotations,
        find_mentions,
        drop_names_outside_story,
        find_people,
        find_script_speakers,
        find_subjects,
        find_speakers,
        find_ties,
    ),
    wordings=WORDINGS,
    kin=KIN,
    first_person=FIRST_PERSON,
    describing=re.compile("と[い云言]う[のは㐀-鿿]|は[^。「]{4,}(?:であ[るっ]|だった|でした|なり。)"),
    descriptions=DESCRIPTIONS,
    scene_opening=SCENE_OPENING,
    eventful=EVENTFUL,
    number=read_number,
    amounts=amounts,
    chapter_number=chapter_number,
    preface=re.compile("巻[首頭]|[自の]序$|^序[文言]?$|緒言|[まえ前]+[が書]き|献辞|凡例"),
    names=names,
    bare_name=bare_name,
    name_words=name_words,
    sounds=sounds,
)
