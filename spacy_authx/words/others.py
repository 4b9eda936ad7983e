"""The ways to print that a list of names is cut short."""

import re

_OTHERS = re.compile(
    r"[ ,.;/&\[(]*(?:et\.? ?al\b|u\. ?a\b|and others|und andere|и др|e\. ?a\.|…|(?<=[ ,])\. "
    r"?\. ?\.)"
)


def others_follow(text: str, name_end: int) -> bool:
    return bool(_OTHERS.match(text, name_end))
