"""How an English book says what someone is, and how it opens a scene."""

import re

from ..definition import Descriptions
from .en_lexicon import KIN
from .en_numerals import CARDINALS

TRADES = """accountant actor actress admiral agent apothecary apprentice architect artist attorney auctioneer
    bailiff baker banker barber barmaid baronet barrister beadle bishop blacksmith boatman bookseller brewer
    builder butcher butler captain caretaker carpenter cashier chambermaid chaperon chaperone chaplain chauffeur
    chemist clergyman clerk coachman cobbler colonel companion constable cook curate dealer dentist detective
    diplomat doctor draper dressmaker driver editor engineer ensign farmer fisherman footman foreman gamekeeper
    gardener governess governor grocer groom guard headmaster headmistress housekeeper housemaid hunter innkeeper
    inspector inventor journalist judge keeper labourer laborer landlady landlord lawyer lecturer librarian
    lieutenant magistrate maid maidservant manager manservant manufacturer mason mayor mechanic merchant midshipman
    miller milliner miner minister musician novelist nurse officer painter parson pedlar physician pickpocket pilot
    pirate poet policeman porter postman preacher priest professor publisher rector reporter sailor salesman
    scholar schoolmaster schoolmistress scientist seaman seamstress secretary senator sergeant servant shepherd
    sheriff shoemaker shopkeeper singer soldier solicitor squire steward stockbroker student surgeon tailor teacher
    thief tradesman tutor typist undertaker valet vicar waiter waitress weaver writer"""
BY_ITS_ENDING = "(?!gentle|noble|english|french|irish|scots)[a-z]{4,}(?:ologist|alist|-?maker|monger|man)"
TRADE = f"{'|'.join(TRADES.split())}|{BY_ITS_ENDING}"
BONDS = (
    "friend|neighbou?r|ward|guardian|heir|heiress|widow|widower|partner|lodger|tenant|pupil|orphan|fianc[eé]e?|lover"
)
KIN_WORD = "|".join(sorted(KIN, key=len, reverse=True))
YEARS = rf"(?:(?:{CARDINALS})(?:[- ](?:and[- ])?(?:{CARDINALS}))?|[1-9][0-9]?)"
ROUGHLY = "(?:(?:about|nearly|almost|only|just|barely|scarcely|hardly|now|then|not|yet|quite|over|past|some|but) ){0,3}"
AGE = (
    rf"{YEARS}[- ](?:years?[- ](?:old|of age)|summers|last birthday|next birthday)|(?:aged?|age of) {YEARS}"
    r"|(?:was|is|am|be|being|turned|herself|himself"
    rf"|(?:man|woman|girl|boy|lad|lady|child|youth|gentleman|fellow) of) {ROUGHLY}{YEARS}"
    r"(?=[,.;!?”\"]| and| now| when| at| or)"
)
HOME = (
    r"(?:live[ds]?|living|reside[ds]?|residing|dwel(?:t|ls)|lodge[ds]|settled) (?:\w+ ){0,3}?(?:in|at|near|with)"
    r"|(?:house|home|estate|residence|lodgings?|cottage|rooms|flat|abode|parsonage|farm) (?:in|at|near)"
    r"|(?<=, )of(?= [A-Z])"
)
ILLNESS = (
    "consumption|consumptive|tuberculosis|fever|cancer|gout|cholera|typhus|typhoid|smallpox|pneumonia|influenza|stroke"
    "|apoplexy|paralysis|rheumatism|asthma|measles|disease|illness|invalid"
)
LOOKS = (
    "tall|stout|slender|slim|plump|handsome|pretty|beautiful|complexion|features|hair|beard|whiskers|moustache"
    "|[a-z]+-(?:haired|eyed|faced|looking|shouldered)"
)


def _word(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.I)


DESCRIPTIONS = Descriptions(
    traits={
        "age": _word(AGE),
        "trade": _word(TRADE),
        "home": re.compile(rf"\b(?:{HOME})\b"),
        "illness": _word(ILLNESS),
        "looks": _word(LOOKS),
    },
    bonds=_word(f"{KIN_WORD}|{BONDS}|married|marry|engaged"),
    standing=_word(f"{KIN_WORD}|{BONDS}|{TRADE}|(?<=, )of (?-i:[A-Z][a-z]+)"),
    person=_word("man|woman|gentleman|lady|girl|boy|fellow|youth|lad|person|creature|child"),
    after_name=re.compile(
        r"(?:(?:,| ?[—(]| ?--|,? (?:who )?(?:was|is|had been|has been|became|being)) ?(?!and |but |said )"
        r"(?:(?!(?:to|with|by|at|for|from|when|that) )[\w'’.-]+,? ){0,6})? ?"
    ),
    before_name=re.compile(r"(?:,| ?—| ?--)? ?(?:(?:named|called|of the name of|was|is|one|a|old|young) )?"),
    owning=re.compile("['’]s?(?![a-z])"),
)
SCENE_OPENING = re.compile(
    r"(?:(?:On|Early|Late|In|At|About|Towards?|It was|By|But|And) )?"
    r"(?:(?:the|that|one|next|a|an|some|several|two|three) )+"
    r"(?:\w+ ){0,2}(?:day|morning|evening|night|afternoon|week|month|year|hour|morrow)s?\b"
    r"|Meanwhile|In the meantime|After (?:breakfast|dinner|supper|tea|lunch)"
    r"|When \w+ (?:arrived|reached|returned|awoke|woke)",
    re.I,
)
