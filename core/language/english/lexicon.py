"""Ordinary English words for people and places."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MALE_TITLES = _words("Mr Sir Lord Master King Prince Duke Count Baron Uncle Father Brother Monsieur Herr Don Squire")
FEMALE_TITLES = _words("Mrs Miss Ms Lady Madam Madame Mme Mlle Dame Queen Princess Duchess Countess Aunt Mother Sister")
RANKS = _words(
    "Dr Doctor Captain Capt Colonel Col Major General Admiral Lieutenant Sergeant Inspector Professor Rev Judge"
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
    "Bay River Lake Bridge Church Inn Hotel Station Yard Buildings Gardens Manor Valley Mountain Sea Town City"
)
BEFORE_PLACES = _words("in at into near from towards toward through reached leave left")
ACTS = _words(
    "said says replied cried asked answered exclaimed whispered shouted added continued thought remarked observed "
    "repeated returned called laughed smiled sighed felt looked knew spoke muttered began nodded"
)
_KIN = {
    "spouse": "wife husband",
    "parent": "father mother stepfather stepmother",
    "child": "son daughter stepson stepdaughter",
    "sibling": "brother sister",
    "relative": "uncle aunt cousin nephew niece grandfather grandmother grandson granddaughter",
    "friend": "friend companion",
    "enemy": "enemy rival",
    "lover": "lover sweetheart fiancé fiancée",
    "master": "master mistress employer",
    "servant": "servant maid butler housekeeper apprentice assistant",
}
KIN = {word: kind for kind, words in _KIN.items() for word in words.split()}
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
