"""Where a link ends. It has no spaces, so what is glued to it belongs to it, up to a cue word."""

import re

_CUE = r"(?i:arxiv\b|doi:|pmid|pmcid|is[bs]n|stand:|stand\s|zugriff|accessed|abgerufen|retrieved)"
_WORD = rf"(?!{_CUE})[^\W_]+"
URL_REST = re.compile(rf"(?:(?:[/.,;:?=&%#+~@_-]*|\(\d+\)|_\(){_WORD}){{0,50}}[/=_#-]*")
DOI_REST = re.compile(rf"(?:(?:[/._-]*|\(\d+\)){_WORD}){{0,20}}")
# Another link, or what closes this one. A DOI may hold angle brackets.
_BEYOND = re.compile(r"(?<![/=])[ ,;]+(?:https?://|www\.|10\.\d{4,9}/)|[\"“”]|>\W* ")
_SHORTEST = len("http://a.de")


def link_end(text: str, start: int, end: int, rest: re.Pattern[str]) -> int:
    """The model has marked the words from `start` to `end`."""
    if beyond := _BEYOND.search(text, start + _SHORTEST, end):
        return beyond.start()
    glued = rest.match(text, end)
    end = glued.end() if glued else end
    is_open = text.count("(", start, end) > text.count(")", start, end)
    return end + (is_open and text[end : end + 1] == ")")
