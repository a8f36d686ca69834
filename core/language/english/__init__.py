"""English."""

import re

from ..definition import Language
from ..sentences import SPACED
from ..shared.outside_story import drop_names_outside_story
from .en_descriptions import DESCRIPTIONS, SCENE_OPENING
from .en_lexicon import EVENTFUL, KIN, TITLES
from .en_mentions import find_mentions
from .en_numerals import amounts, chapter_number, read_number
from .en_people import find_people
from .en_questions import WORDINGS, name_words, names, singulars
from .en_quotations import find_quotations
from .en_scripts import find_script_speakers
from .en_speakers import find_speakers
from .en_subjects import find_subjects, find_subjects_in_speech
from .en_ties import find_ties
from .en_words import spellings, tokenize

ENGLISH = Language(
    code="en",
    script=SPACED,
    tokenize=tokenize,
    stages=(
        find_quotations,
        find_mentions,
        drop_names_outside_story,
        find_people,
        find_script_speakers,
        find_subjects,
        find_speakers,
        find_subjects_in_speech,
        find_ties,
    ),
    wordings=WORDINGS,
    kin=KIN,
    first_person=frozenset({"I"}),
    titles=frozenset(TITLES),
    describing=re.compile(r"(?: was| had been|,) (?:an? |the |so |not |very |about |one of |\w+, )|, who (?:was|had)"),
    descriptions=DESCRIPTIONS,
    scene_opening=SCENE_OPENING,
    eventful=EVENTFUL,
    number=read_number,
    amounts=amounts,
    chapter_number=chapter_number,
    preface=re.compile(r"(?i)\b(?:preface|foreword|dedication|author.s note)\b|^(?:introduction|advertisement)\W*$"),
    names=names,
    singulars=singulars,
    name_words=name_words,
    spellings=spellings,
)
