"""The sizes past which input is refused, or a cache forgets."""

from .errors import InputError

FILE_MEGABYTES = 100
FILE_BYTES = FILE_MEGABYTES * 1024**2
ARCHIVE_BYTES = 500 * 1024**2
ARCHIVE_MEMBERS = 5_000
BOOK_CHARACTERS = 10_000_000
HTML_TAGS = 5_000_000
QUESTION_CHARACTERS = 2_000
KEPT_TITLES = 100_000  # All are gone through in turn, so a cache that holds fewer than the library has keeps none.


def check_file(size: int) -> None:
    if size > FILE_BYTES:
        raise InputError("The file is larger than the limit of 100 MB.")


def check_archive(size: int, members: int) -> None:
    if members > ARCHIVE_MEMBERS:
        raise InputError("The archive has more than the limit of 5,000 members.")
    if size > ARCHIVE_BYTES:
        raise InputError("The archive unpacks to more than the limit of 500 MB.")


def check_book(characters: int) -> None:
    if characters > BOOK_CHARACTERS:
        raise InputError("The book is longer than the limit of 10 million characters.")


def check_tags(count: int) -> None:
    if count > HTML_TAGS:
        raise InputError("The page has more than the limit of 5 million tags.")


def check_question(question: str) -> None:
    if not question.strip():
        raise InputError("The question is empty.")
    if len(question) > QUESTION_CHARACTERS:
        raise InputError("The question is longer than the limit of 2,000 characters.")
