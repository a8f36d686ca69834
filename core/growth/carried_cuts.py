"""Where a new text is cut for a model: as the old ones were, so that only what is new is paid for."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..base.book import Cuts, Instalment, Range
from .editions import Edition
from .relocation import Move


def carried_cuts(new: Edition, fresh: Cuts, moves: Sequence[Move], stored: Mapping[str, Cuts], paid: set[str]) -> Cuts:
    """`fresh` is how the text would be cut as a new book. A book that is not `paid` for has no windows to keep."""
    chunks = []
    instalments = []
    for move in moves:
        old = stored[move.old.book.id]
        chunks += [move.span(*chunk) for chunk in old.chunks if move.keeps_words(*chunk)]
        if move.old.book.id in paid:
            instalments += [_moved(instalment, move) for instalment in old.instalments_in(move.old.text)]
    instalments = [instalment for instalment in instalments if instalment.start < instalment.end]
    volumes = [(volume.start, volume.end) for volume in new.book.volumes] or [(0, len(new.text))]
    uncovered = _uncovered(volumes, [(instalment.start, instalment.end) for instalment in instalments], new.text)
    instalments += [_fresh_instalment(stretch, fresh) for stretch in uncovered]
    chunks += _uncovered(fresh.chunks, chunks, new.text)
    return replace(fresh, chunks=sorted(chunks), instalments=sorted(instalments, key=lambda one: one.start))


def _moved(instalment: Instalment, move: Move) -> Instalment:
    start, end = move.window(instalment.start, instalment.end)
    if instalment.start == move.stretch[0]:  # what has been put before it is not worth a request of its own
        start = move.offsets.origin
    first_text = instalment.first_text or move.old.text[instalment.start : instalment.end]
    is_revised = first_text != move.new.text[start:end]
    return replace(instalment, start=start, end=end, first_text=first_text if is_revised else "")


def _fresh_instalment(stretch: Range, fresh: Cuts) -> Instalment:
    start, end = stretch

    def within(offsets: list[int]) -> list[int]:
        return [offset - start for offset in offsets[bisect_left(offsets, start) : bisect_left(offsets, end)]]

    return Instalment(start, end, sorted({0, *within(fresh.sentences)}), within(fresh.chapters))


def _uncovered(stretches: Sequence[Range], covered: Sequence[Range], text: str) -> list[Range]:
    """The parts of the stretches that hold words, and that nothing covers. Both lists are in order."""
    gaps = (gap for stretch in stretches for gap in _gaps(stretch, covered))
    return [(start, end) for start, end in gaps if any(character.isalnum() for character in text[start:end])]


def _gaps(stretch: Range, covered: Sequence[Range]) -> Iterator[Range]:
    start, end = stretch
    first = bisect_right(covered, start, key=lambda one: one[1])
    last = bisect_left(covered, end, key=lambda one: one[0])
    for covered_start, covered_end in covered[first:last]:
        yield start, covered_start
        start = covered_end
    yield start, end
