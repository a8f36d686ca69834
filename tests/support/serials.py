"""A serial whose every episode has its own words, and what a model might say of it."""

import random
import re

THINGS = "lantern ledger kettle ribbon ladder compass biscuit anchor violin saddle thimble barrel".split()
PLACES = "cellar orchard chapel harbour attic meadow bakery stable library quarry".split()
DEEDS = "hid found mended dropped painted weighed borrowed buried counted polished".split()
NEWCOMERS = ["Bram", "Clara", "Dorian", "Edith", "Felix", "Greta", "Hugo", "Irene", "Jasper", "Kate", "Lionel", "Maud"]


def episode(number, sentences=12, seed=""):
    choose = random.Random(f"{seed}{number}").choice
    guest = NEWCOMERS[(number - 1) % len(NEWCOMERS)]
    story = [
        f"Nora {choose(DEEDS)} the {choose(THINGS)} in the {choose(PLACES)}, beside {choose(range(2, 999))} "
        f"{choose(THINGS)}s."
        for _ in range(sentences)
    ]
    talk = f'"Good morning, Nora," said {guest}. Nora smiled at {guest}. {guest} was a friend of Nora.'
    return f"Chapter {number}\n\n{talk}\n\n{' '.join(story)}\n\nSo ended day {number} of the {choose(THINGS)}.\n\n"


def serial(last, first=1, title="The Toll House", author="Ada Reed", **more):
    episodes = "".join(episode(number, **more) for number in range(first, last + 1))
    return f"Title: {title}\nAuthor: {author}\n\n{episodes}"


def add(library, text, name="toll.txt", **more):
    (added,) = library.add(name, data=text.encode(), **more)
    return added


def friendships(request):
    """For the scripted server."""
    if request.schema != "Extraction":
        return None
    ties = re.findall(r"((\w+) was a friend of Nora)", request.book)
    return {
        "entities": [{"name": name, "description": "Someone."} for name in ("Nora", *(name for _, name in ties))],
        "relations": [{"source": name, "type": "friend", "target": "Nora", "quote": quote} for quote, name in ties],
    }


def model_ties(library, book, until=None):
    """The sentences that a model's ties rest on."""
    relations = library.graph(book, until=until).relations
    return sorted(relation.evidence[0].text for relation in relations if relation.origin == "model")
