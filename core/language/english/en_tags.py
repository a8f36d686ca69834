"""The words of a speech tag."""

from .en_lexicon import SAYING

MORE_VERBS = (
    "went on|put in|broke in|broke out|burst out|called out|cried out|chimed in|sang out|blurted out|blurted|"
    "announced|commented|objected|ventured|breathed|hissed|yelled|bellowed|grumbled|mumbled|grunted|chuckled|"
    "sneered|mused|reflected|proceeded|interjected|ordered|commanded|warned|begged|offered|wailed|shrieked|"
    "panted|moaned|drawled|barked|confessed|complained|countered|prompted|corrected|queried|stated|conceded"
)
SAYS = f"(?:{MORE_VERBS}|{'|'.join(sorted(SAYING))})"
ADVERB = r"(?:\w+ly|then|had|would|now|at last|at length|soon|again|only|thus|at once|once)"
