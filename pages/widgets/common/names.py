"""A character's other names. One that is theirs only by a guess always says so."""

from core.base.story_graph import Entity

from .translation import t


def shown_name(entity: Entity, form: str) -> str:
    return t("{name} (a guess)", name=form) if form in entity.guessed else form


def other_names(entity: Entity, most: int | None = None) -> str:
    return ", ".join(shown_name(entity, form) for form in entity.aliases[:most])


def written_names(entity: Entity) -> dict[str, str]:
    """For a menu. A name that a reader gave is none of them."""
    return {form: shown_name(entity, form) for form in entity.uses}
