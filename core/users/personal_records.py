"""All the records that are one person's."""

from ..store.protocols import RecordStore

# kind:person
OF_A_PERSON = (
    "position",
    "joined position",
    "place",
    "preference",
    "note",
    "title",
    "question set",
    "evaluation",
    "results",
)
OF_A_PERSONS_ITEM = ("turn", "evaluated")  # kind:person:item
KEYED_BY_PERSON = ("allowance", "spent", "newcomer")


def delete_records_of(store: RecordStore, user_id: str) -> None:
    for kind, key, _ in list(store.records()):
        name, _, rest = kind.partition(":")
        if (
            (name in OF_A_PERSON and rest == user_id)
            or (name in OF_A_PERSONS_ITEM and rest.rpartition(":")[0] == user_id)
            or (kind in KEYED_BY_PERSON and key == user_id)
        ):
            store.delete(kind, key)
