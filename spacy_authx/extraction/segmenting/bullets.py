"""Tell a dash that is a bullet, as in Markdown, from one that stands for the last author."""

import re
from itertools import groupby

_DASH = re.compile(r"[-+–—]\s+(?:\[[ xX]\]\s+)?(?=\S)")  # perhaps with a task list's box
_YEAR = re.compile(r"\d{4}")
_STARTS_WITH_NAME = re.compile(r"[^\W\d][\w'’ -]{0,40}(?:, [A-ZÀ-Þ]| [A-Z]{1,3}[,.])")


def remove_bullets(text: str, entries: list[list[tuple[int, int]]]) -> None:
    """Each entry is the ranges of its lines in the text. The first is changed in place.

    Entries with one sign are bulleted if no work comes before them, or if most begin with a name.
    """
    dashes = [(entry, _DASH.match(text, *entry[0])) for entry in entries]
    if not any(dash for _, dash in dashes):
        return
    follows_work = False
    for sign, group in groupby(dashes, lambda pair: pair[1] and pair[1][0][0]):
        run = list(group)
        starts = [dash.end() for _, dash in run if dash]
        n_named = sum(bool(_STARTS_WITH_NAME.match(text, start)) for start in starts)
        if sign and (sign == "+" or not follows_work or 2 * n_named > len(run)):
            for (entry, _), start in zip(run, starts, strict=True):
                entry[0] = start, entry[0][1]
        elif not follows_work:
            follows_work = any(_YEAR.search(text, *line) for entry, _ in run for line in entry)
