"""Questions that a book's graph can answer, as far as it has been read."""

from ...books.view import View
from ...language.wordings import Wordings
from .chapter_lookup import chapters_numbered

MAIN_CAST = 8
ABOUT_FAMILY = 2


def questions_for(view: View) -> list[str]:
    wordings = view.language.wordings
    if wordings is None or not view.size:
        return []
    return [*_about_people(view, wordings), *overview_questions(view, wordings)]


def overview_questions(view: View, wordings: Wordings) -> list[str]:
    suggested = wordings.suggested
    questions = [suggested.cast, suggested.so_far] if view.graph.characters else [suggested.so_far]
    chapters = reversed(view.book.chapters) if view.is_cut else view.book.chapters
    numbers = filter(None, (view.language.chapter_number(chapter.title) for chapter in chapters))
    if (number := next(numbers, None)) and len(chapters_numbered(view, number)) == 1:
        questions.append(suggested.chapter.format(number=number))
    return questions


def _about_people(view: View, wordings: Wordings) -> list[str]:
    suggested = wordings.suggested
    cast = [entity for entity in view.graph.characters[:MAIN_CAST] if entity.named]
    questions: list[str] = []
    asked_about: set[str] = set()
    for entity in cast:
        for other, kin, relation in view.graph.relatives(entity.id):
            fresh = not asked_about & {entity.id, other.id} and len(questions) < ABOUT_FAMILY
            obvious = kin.place == "spouse" and other.name.split()[-1] == entity.name.split()[-1]  # Mr. and Mrs. Brown
            if (
                fresh
                and not obvious
                and kin.is_family
                and other.named
                and other.sex_is_stated
                and not relation.inferred
            ):
                role = wordings.replies.role(kin)
                if questions or role not in wordings.kin:
                    questions.append(suggested.related.format(first=other.name, second=entity.name))
                else:
                    questions.append(suggested.relative.format(name=entity.name, role=role))
                asked_about |= {entity.id, other.id}
    return questions + [suggested.who.format(name=entity.name) for entity in cast if entity.id not in asked_about][:1]
