"""Ordinary English words for people and places."""

import re

from ...base.kinship import PLACES, Kin, Sex, kin_words


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MALE_TITLES = _words(
    "Mr Sir Lord Master King Prince Duke Count Baron Uncle Father Brother Monsieur Herr Don Squire Marquis Viscount "
    "Signor Señor Bishop Parson"
)
FEMALE_TITLES = _words(
    "Mrs Miss Ms Lady Madam Madame Mme Mlle Dame Queen Princess Duchess Countess Viscountess Aunt Mother Sister "
    "Baroness Marchioness Marquise Mademoiselle Frau Fräulein Signora Signorina Señora"
)
RANKS = _words(
    "Dr Doctor Captain Capt Colonel Col Major General Admiral Lieutenant Sergeant Inspector "
    "Professor Rev Reverend Judge Corporal Commander Constable Detective Superintendent Commissioner Coroner Officer "
    "Mayor Senator Comrade Citizen"
)
TITLES = MALE_TITLES | FEMALE_TITLES | RANKS
PARTICLES = _words("de du la le van von der di da")

NOT_NAMES = _words(
    """I I'm I'll I've I'd O Oh Ah No Yes Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February
    March
    April May June July August September October November December Christmas Easter Michaelmas God Heaven Heavens
    Providence English French German Italian Spanish Irish Scotch Scottish American British Latin Greek Christian
    Chapter Majesty Highness Ladyship Lordship Esq Mamma Mama Papa Ma'am Dear Poor Good The A An"""
)
PLACE_ENDINGS = _words(
    "Hall House Park Street Road Lane Place Square Lodge Cottage Castle Abbey Court Farm Hill Moor Wood Forest Island "
    "Bay River Lake Bridge Church Inn Hotel Station Yard Gardens Manor Valley Mountain Sea Town City"
)
BEFORE_PLACES = _words("in at into near from towards toward through reached leave left")
ACTS = _words(
    "said says replied cried asked answered exclaimed whispered shouted added continued thought remarked observed "
    "repeated returned called laughed smiled sighed felt looked knew spoke muttered began nodded"
)
KIN = kin_words(
    {
        **{Kin(place, "f"): words[0] for place, (_, _, words) in PLACES.items() if words[0] != words[2]},
        **{Kin(place, "m"): words[1] for place, (_, _, words) in PLACES.items() if words[1] != words[2]},
        Kin("parent", "f"): "mother mamma mama",
        Kin("parent", "m"): "father papa",
        Kin("parent", "f", "step"): "stepmother step-mother",
        Kin("parent", "m", "step"): "stepfather step-father",
        Kin("child", "f", "step"): "stepdaughter step-daughter",
        Kin("child", "m", "step"): "stepson step-son",
        Kin("cousin"): "cousin",
        Kin("friend"): "friend companion",
        Kin("enemy"): "enemy rival",
        Kin("lover"): "lover sweetheart fiancé fiancée",
        Kin("master"): "master mistress employer",
        Kin("servant"): "servant maid butler housekeeper apprentice assistant",
    }
)
# In tales, people and beasts often have no name but "the miller".
ROLES = frozenset(KIN) | _words(
    "king queen prince princess giant witch fairy dwarf troll farmer miller fisherman hunter soldier shepherd "
    "merchant priest tailor cook boy girl lad youth maiden man woman stranger fox wolf bear cat dog monkey frog lion"
)
LIGHT_VERBS = _words(
    "was were is are had has have did does and or but nor as than to of with for by in on at from that"
)
PAST = _words(
    "met saw told took gave left found knew led sent wrote brought heard held taught caught struck paid shot hid"
)
PREPOSITIONS = _words("of to with for by in on at from about against towards upon without between like than")
SAYING = (ACTS - _words("felt looked knew")) | _words(
    "say asks replies cries rejoined retorted inquired enquired demanded murmured resumed interrupted interposed "
    "pursued urged pleaded suggested declared persisted protested explained stammered faltered gasped sobbed screamed "
    "growled roared groaned echoed responded assented agreed admitted concluded insisted ejaculated snapped quoth"
)
WOMEN = _words("lady ladyship woman girl maiden dame widow bride queen princess witch")
MEN = _words("gentleman lordship man boy lad fellow youth bridegroom king prince")


def sex_of_noun(noun: str) -> Sex:
    if noun in KIN:
        return KIN[noun].sex
    if noun in WOMEN:
        return "f"
    return "m" if noun in MEN else ""


# What turns a story.
EVENTFUL = re.compile(
    r"\b(?:die[ds]|dead|death|killed|murder\w*|shot|drowned|wounded|marri(?:ed|age)|marry|engaged to|engagement|"
    r"propos(?:ed|al)|in love|eloped?\w*|confess\w+|discover\w+|revealed|secret|stole\w*|robbe\w+|arrested|"
    r"escaped?|fled|vanished|disappeared|refused|resolved|decided|quarrel\w*|inherit\w+|ruined|arriv(?:ed|al)|"
    r"news|for the first time|at last)\b"
)
