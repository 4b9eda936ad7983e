"""Keep inherited names true when a record, or the one before it, is corrected."""

from ...records.reference import Name, Reference
from ...words.kinds import Kind, kinds_of
from ...words.tokens import Tokens
from .inheritance import (
    EDITED,
    LEADING_DASHES,
    SINGULAR,
    Earlier,
    earlier_in,
    insert_inherited,
)

Span = tuple[int, int]
_SAME_PLACE = ("ebd", "ebda", "ibid")


def repeated_words(reference: Reference) -> dict[str, Span]:
    """For each role that has one, where its "ders." is printed. A record does not keep that."""
    heirs = {
        role: next(name for name in names if name.inherited)
        for role, names in reference.roles()
        if any(name.inherited for name in names)
    }
    if any(name.span for name in heirs.values()):  # They have not been resolved yet.
        return {role: name.span for role, name in heirs.items() if name.span}
    roles = list(heirs)
    if LEADING_DASHES.match(reference.text):  # The dashes stand for the first role's names.
        roles = roles[1:]
    words = _unmarked_repeats(reference) if roles else []
    if len(words) == len(roles):
        return dict(zip(roles, words, strict=True))
    placed = {role_at(reference, word): word for word in reversed(words)}
    return {role: placed[role] for role in roles if role in placed}


def role_at(reference: Reference, word: Span) -> str:
    """The role of a "ders." there, judged by what stands around it."""
    if EDITED.match(reference.text[word[1] :].lstrip(".,: ")):
        return "editor"
    follows_title = any(end <= word[0] and label == "TITLE" for _, end, label in reference.spans)
    return "container_author" if follows_title else "author"


def inherit_at(reference: Reference, role: str, word: Span, previous: Reference | None) -> bool:
    """Let this word or dash stand for names in a role's list. False if there are none."""
    names, earlier = _names_in_role(reference, role), _source(reference, role, previous)
    if not earlier.names:
        return False
    names[:] = [name for name in names if not name.inherited]
    if reference.text[slice(*word)].lower().startswith(SINGULAR):
        earlier = Earlier(earlier.names[:1])
    at = sum(bool(name.span and name.span < word) for name in names)
    insert_inherited(reference, names, at, earlier)
    return True


def disinherit(reference: Reference, role: str, is_cut_short: bool) -> None:
    """Drop a role's inherited names. `is_cut_short` is whether an "et al." follows the rest."""
    names = _names_in_role(reference, role)
    if any(name.inherited for name in names):
        names[:] = [name for name in names if not name.inherited]
        reference.set_cut_short(names, is_cut_short)


def follow(
    reference: Reference,
    old: Reference,
    old_previous: Reference | None,
    previous: Reference | None,
) -> None:
    """Update the inherited names of `reference` after a correction.

    `old` and `old_previous` are `reference` and `previous` as they were before it.
    """
    for role, names in reference.roles():
        was, now = _source(old, role, old_previous), _source(reference, role, previous)
        if _printed(was.names) == _printed(now.names) and was.is_cut_short == now.is_cut_short:
            continue
        heirs = [name for name in names if name.inherited]
        if heirs and _printed(heirs) == _printed(was.names[: len(heirs)]):
            word = repeated_words(reference).get(role)
            is_singular = word and reference.text[slice(*word)].lower().startswith(SINGULAR)
            # Beside printed names, each dash is one person.
            if is_singular or len(heirs) < len(was.names) or (not word and names != heirs):
                now = Earlier(now.names[: len(heirs)])
            if _printed(heirs) != _printed(now.names) or was.is_cut_short != now.is_cut_short:
                at = names.index(heirs[0])
                disinherit(reference, role, reference.is_cut_short(names) and not was.is_cut_short)
                insert_inherited(reference, names, at, now, heirs[0].confidence or 1.0)
        elif not heirs and not was.names and (word := _unresolved_word(reference, role, previous)):
            inherit_at(reference, role, word, previous)


def _unresolved_word(reference: Reference, role: str, previous: Reference | None) -> Span | None:
    """A word or dash that has stood for nobody, since there were no names before it."""
    words = _unmarked_repeats(reference)
    dashes = LEADING_DASHES.match(reference.text)
    is_printed = any(name.span for name in earlier_in(previous).names)
    is_bullet = previous and is_printed and LEADING_DASHES.match(previous.text)
    if dashes and not is_bullet and not reference.authors:
        words.insert(0, dashes.span(1))
    return next((word for word in words if role_at(reference, word) == role), None)


def _unmarked_repeats(reference: Reference) -> list[Span]:
    tokens = Tokens([reference.text])
    words = []
    for start, end, kind in zip(*tokens.spans(), kinds_of(tokens), strict=True):
        word = reference.text[start:end].lower()
        # "ID." looks like initials, and "Ebd." stands for a work.
        is_repeat = word in SINGULAR or (kind == Kind.REPEATED and word not in _SAME_PLACE)
        if is_repeat and not any(first <= start < last for first, last, _ in reference.spans):
            words.append((int(start), int(end)))
    return words


def _source(reference: Reference, role: str, previous: Reference | None) -> Earlier:
    is_own = role != "author" and reference.authors
    return earlier_in(reference if is_own else previous)


def _names_in_role(reference: Reference, role: str) -> list[Name]:
    return dict(reference.roles())[role]


def _printed(names: list[Name]) -> list[tuple[str | None, ...]]:
    return [(name.family, name.given, name.suffix, name.literal) for name in names]
