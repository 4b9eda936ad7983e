"""The matches in one text as a graph: words, under name parts, under authors.

A GODDAG (general ordered-descendant directed acyclic graph) is a tree whose nodes may share
children, so matches that overlap all stay.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ..words.tokens import Tokens
from .matching import Matches


@dataclass
class Goddag:
    text: str
    words: list[tuple[int, int]]  # ranges of characters
    parts: list[tuple[str, int, int]]  # FN or LN, over a range of words; shared between authors
    authors: list[list[int]]  # the parts of each, in order

    @classmethod
    def of(cls, tokens: Tokens, matches: Matches) -> "Goddag":
        [text] = tokens.texts
        authors = []
        parts: dict[tuple[str, int, int], int] = {}
        members = zip(*(column.tolist() for column in matches.members()), strict=True)
        for _, of_match in groupby(members, lambda member: member[0]):
            author = []
            for is_given, run in groupby(of_match, lambda member: member[2]):
                words = [word for _, word, _ in run]
                part = "FN" if is_given else "LN", words[0], words[-1] + 1
                author.append(parts.setdefault(part, len(parts)))
            authors.append(author)
        starts, ends = tokens.spans()
        return cls(
            text, list(zip(starts.tolist(), ends.tolist(), strict=True)), list(parts), authors
        )

    def draw(self, notes: Sequence[str]) -> str:
        """A row for each word, with its note, and a column for each author."""
        rows = [["word", *(f"author {n}" for n in range(1, len(self.authors) + 1)), "constraint"]]
        for word, ((start, end), note) in enumerate(zip(self.words, notes, strict=True)):
            cells = (self._part_at(word, author) for author in self.authors)
            rows.append([self.text[start:end], *cells, note])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    def _part_at(self, word: int, author: list[int]) -> str:
        parts = (self.parts[number] for number in author)
        return "".join(name for name, first, stop in parts if first <= word < stop)
