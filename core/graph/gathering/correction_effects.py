"""A correction that would not show in the graph is refused, with the reason."""

from collections.abc import Sequence

from ...base.errors import InputError
from ...base.facts import Assign, CorrectionFact, Fact, Hide, Statement, Unrelate, forms_in
from ..fold.kindred import find_kindred
from ..fold.shared_names import with_bearers


def check_effect(correction: CorrectionFact, book: str, text: str, facts: Sequence[Fact]) -> None:
    """`facts` include the correction. The page that it came from may be older than they are."""
    if isinstance(correction, Hide | Unrelate):
        return
    placed = with_bearers([fact for fact in facts if fact.known_at <= len(text)], text)
    owners = find_kindred(book, text, [fact for fact in placed if fact.known_at <= len(text)]).owners
    forms = forms_in(correction)
    if isinstance(correction, Assign):
        forms[0] = correction.new_form  # the old one may have no use left
    for form in forms:
        if form not in owners:
            raise InputError(
                "“{name}” is hidden, or no longer in the graph. Look under Correct the graph for what to undo.",
                name=form,
            )
    if isinstance(correction, Statement) and owners[correction.source].id == owners[correction.target].id:
        raise InputError("These two are now one person. Split them first.")
