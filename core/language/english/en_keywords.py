"""The words by which an English question is understood, and the sentences in which it is answered."""

import re

from ..wordings import Keyword, Tellings

# Patterns, parted by commas.
_WORDS: dict[Keyword, str] = {
    "who": r"""who(?:m|se|'?s|'re|'d)?, which (?:character|person|one), speaker, remind, forg[eo]t(?:ten)?, remember,
        describe, introduce, explain, background, profile, deal with, role, lowdown, bio, fill me in""",
    "what": r"(?<!or )wh?at(?:'?s)?, wut, how(?:'?s)?",
    "did": r"did, does, do, happen(?:s|ed)? to",
    "where": r"""wh?e(?:re|n)(?:'?s)?, (?:what|which) (?:chapters?|chap|ch|parts?(?! of)|pages?|point|bit), chapters?,
        how (?:far|soon|early|late), anywhere""",
    "why": r"why, how come, reasons?, motives?, motivat\w+, mean(?:s|ing), significan\w+",
    "first": r"first(?! name), 1st, earliest, introduc(?:ed|tion), debuts?, initial(?:ly)?, enters?, entrance",
    "last": r"last(?! name), latest, final, most recent(?:ly)?, recently",
    "appear": r"""appear(?:s|ed|ances?|ing)?, (?:show|turn|pop|crop)(?:s|ed|n|ped|ing)? up, introduce[ds], debuts?,
        c[oa]mes? (?:in(?:to)?|along|on), enters?, entrance, featur\w+, on (?:the )?(?:page|stage)""",
    "see": r"seen?, saw, hear(?:d)? (?:of|from), present, around, arrives?",
    "mention": r"mention(?:s|ed)?, c[oa]mes? up, occur(?:s|rences?)?, refer(?:s|red|ences?)?, brought up, word, phrase",
    "scene": r"scenes?, passages?, bits?, parts?(?! of), moments?, places, chapters, episodes?, sections?",
    "find": r"search, locate, look(?:ing)? (?:for|up), (?:show|take|point) me, jump to, (?:^|(?<=i )|(?<=you ))find",
    "meet": r"meets?, met, meeting, encounters?, run into, cross paths, introduced to, lay eyes on",
    "together": r"""together, both, share[ds]?, each other, same (?:scene|room), interact\w*, conversations?,
        (?:talk|speak)(?:s|ing)? (?:to|with)""",
    "related": r"""relat(?:ed|ions?(?:hips?)?), connect(?:ed|ions?), link(?:ed)?, know each other, to each other,
        between, kin, to do with, couple, siblings, cousins, friends, dating, an item, fits? in with""",
    "marry": r"marr(?:y|ies|ied|ying), weds?",
    "say": r"""sa(?:y|ys|id|ying), lines?, quotes?, spoke, speak(?:s|ing|er)?, utter\w*, thinks?, thoughts?, opinions?,
        views?, take on, remarks?, words, talks?, shout\w*, cr(?:y|ies|ied), exclaim\w*""",
    "about": r"about, abt, regarding, concerning, on the subject of, thinks? of, (?:opinions?|views?|take) o[fn]",
    "cast": r"""characters, chars, cast, people, ppl, who'?s who, who is who, players, dramatis personae, everyone,
        everybody, keep (?:track of|straight)""",
    "hero": r"protagonist, hero(?:ine)?, (?:main|lead|central) (?:character|char|guy|girl|person), mc",
    "narrator": r"narrat\w+, tell(?:s|ing) (?:us )?(?:the|this) (?:story|tale), point of view, pov, perspective",
    "happen": r"""happen(?:s|ed|ing)?, summar\w+, recap, sum up, synopsis, plot, go(?:es|ing) on, went (?:on|down),
        events, catch me up, gist, rundown, overview, tl;?dr, (?:i )?skip(?:ped)?, did i miss""",
    "so far": r"so far, until now, up to (?:now|here|this point), till now, to this point, yet, previously",
    "outcome": r"""ends? up, (?:in|at|by) the end, eventually, finally, ending, later, going to, gonna, will,
        surviv\w+, dies?, kill\w*, murder\w*, culprit, did it,
        (?:real|true) (?:name|identity|father|mother|parents), secret, twist, turns? out, spoil\w*,
        ever (?:get|come|find|marry|return), gets? (?:engaged|married|together)""",
    "chore": r"""(?:write|draft|compose|translate|rewrite) (?:me|my|an?|this), essay, homework,
        recommend (?:me|an?|some|other)""",
    "today": r"today(?:'?s)?, tomorrow(?:'?s)?, tonight, this week",
    "author": r"author, who wrote, written by, writer, (?:this|it|book) by, whose (?:book|novel) is (?:this|it)",
    "length": r"how long, length, how many (?:words|pages), word count, how big",
    "chapters": r"""how many (?:chapters|parts|episodes), number of chapters, chapter (?:count|list), table of contents,
        list (?:of |the )?chapters""",
    "age": r"how old, aged?, years old",
    "trade": r"""jobs?, occupation, profession, trade, career, for a living, for work, work(?:s|ed)?(?: as| at| for)?,
        employ\w+, teach(?:es)?, rank, line of work, (?:earn|make)s? (?:a|his|her|their) (?:living|money)""",
    "home": r"lives?, lived, living(?<!a living)(?<!his living)(?<!her living), home, resid\w+, address, lodg\w+",
    "illness": r"ill(?:ness)?, sick(?:ness)?, disease, ailment, wrong with, suffer\w*",
    "looks": r"looks? like, looked like, looks, physical(?:ly)?(?: appearance)?",
}
_FILLER = """again please pls plz wait sorry ok okay hey hi hello um uh hm hmm oh ugh lol omg thanks thank thx just
    exactly actually really even ever anyway anyways quick quickly brief briefly short hell heck earth tell give
    gimme lemme list show help know wanna want wanted need like keep forgetting lost track confused confusing guy
    girl man woman dude fellow chap person character one two book novel story here now name names called supposed
    meant time all every any some main major key important principal central biggest get got make makes made up u
    ya im i'm i've ive can't cant don't dont didn't didnt haven't havent isn't not no am mr mrs miss ms dr sir lady
    lord total whole thing things info information more most much many very little question hang mean roughly
    approximately currently point should kindly possibly out back while ago ages since till until before far matter
    matters worth wonder wondering curious idea clue sure recall mind blanking blank refresh refresher memory let
    let's yeah yes well right basically honestly literally seriously still already though also too else there's
    it's that's he's she's they're we've i'd might may shall be being properly precisely specifically anything
    something bit whom whoever few sentence sentences reading read supposedly apparently sec second moment think
    guess anymore"""


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'])(?:{'|'.join(patterns)})(?![\w'])")


KEYWORDS = {keyword: _any_of(re.split(r",\s+", words)) for keyword, words in _WORDS.items()}
FILLER = _any_of([*_FILLER.split(), "(?:kind|sort|type) of"])
CHAPTER_RANGE = re.compile(
    r"\b(?:chapters?|chaps?|chs?)\.? ?(?P<first>\d+|[a-z]+(?:-[a-z]+)??)"
    r"(?: ?(?:-|–|\bto\b|\bthrough\b|\bthru\b|\band\b|&) ?(?:chapter |ch\.? ?)?(?P<last>\d+|[a-z]+))?\b"
)

TELLINGS = Tellings(
    share="the part at {percent}%",
    chapter="{label}",
    name="{name}:",
    person="{name}: {ties}.",
    tie="{name}'s {role}",
    likely_tie="probably {tie}",
    also_called="Also called {names}.",
    mostly_with="Mostly with {names}.",
    hero="The story is mostly about {name}.",
    narrator="The narrator is {name}.",
    nameless_narrator="The story is told in the first person, as “{name}”. No name was found for the narrator.",
    no_narrator="No character was found to tell the story. It seems to be told in the third person.",
    first_seen="{name} first appears in {place}:",
    first_named="{name} is first named in {place}:",
    last_seen="{name} last appears in {place}:",
    last_named="{name} is last named in {place}:",
    seen_in="{name} is in {places} (scenes: {count}).",
    first_together="{first} and {second} are first together in {place}:",
    last_together="{first} and {second} are last together in {place}:",
    together_in="{first} and {second} are together in {places} (scenes: {count}).",
    never_together="No scene was found with both {first} and {second}.",
    occurs_in="{words} occurs {times}, in {places}.",
    found_in="Probably in {place}:",
    said_by="{name}, in {place}:",
    narrated="These are the narrator's words, in {place}:",
    says="{name}, in {place}:",
    author="{title} is by {author}.",
    no_author="The file does not name its author.",
    length="{title} is {characters} characters long.",
    word_count="That is about {words} words.",
    chapters="It has {count} chapters.",
    cannot_tell="I cannot tell without a chat model: no passage that I found seems to answer this.",
    cannot_tell_yet="I cannot tell from what you have read so far.",
)
