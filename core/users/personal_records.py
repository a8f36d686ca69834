"""All the records that are one person's."""

from ..store.protocols import Store

OF_A_PERSON = ("position", "place", "preference", "title", "question set", "evaluation", "results")  # kind:person
OF_A_PERSONS_ITEM = ("turn", "evaluated")  # kind:person:item
KEYED_BY_PERSON = ("allowance", "spent", "newcomer")


def delete_records_of(store: Store, person: str) -> None:
    for kind, key, _ in list(store.records()):
        name, _, rest = kind.partition(":")
        if (
            (name in OF_A_PERSON and rest == person)
            or (name in OF_A_PERSONS_ITEM and rest.rpartition(":")[0] == person)
            or (kind in KEYED_BY_PERSON and key == person)
        ):
            store.delete(kind, key)
