"""The schemes that new models can have. A model stores its own, so these are free to change."""

from dataclasses import replace

from ...records.labels import FIELD_LABELS
from ...records.reference import FIELDS
from . import facts as f
from .schemes import Label, Scheme

_NO_PERSON = Label("O", f.ANY_CATEGORY & ~f.PERSON)


def _names_only(**prefixes: int) -> Scheme:
    """A prefix places a token in a whole person: "Mia Wagner" is B-FN I-LN."""
    parts = {"FN": f.GIVEN, "LN": f.FAMILY | f.SUFFIX}
    labels = (
        Label(f"{prefix}-{name}", f.PERSON | place | part)
        for prefix, place in prefixes.items()
        for name, part in parts.items()
    )
    return Scheme((*labels, _NO_PERSON))


_BIO = _names_only(B=f.BEGINS, I=f.CONTINUES)


def _person(role: str, category: int) -> list[Label]:
    """A person's labels run "Family, Given particle" or "Given Family", with a suffix anywhere."""
    later = [
        ("family", f.FAMILY, "B-family family"),
        ("then-given", f.GIVEN, "B-family family suffix"),
        ("more-given", f.GIVEN, "then-given more-given"),
        ("particle", f.FAMILY, "then-given more-given particle"),
        ("given", f.GIVEN, "B-given given"),
        ("then-family", f.FAMILY, "B-given given"),
        ("more-family", f.FAMILY, "then-family more-family"),
        ("suffix", f.SUFFIX, "*family *-given particle"),
    ]
    labels = [
        Label(f"{role}/B-family", category | f.BEGINS | f.FAMILY),
        Label(f"{role}/B-given", category | f.BEGINS | f.GIVEN),
    ]
    for name, part, after in later:
        patterns = " ".join(f"{role}/{pattern}" for pattern in after.split())
        labels.append(Label(f"{role}/{name}", category | f.CONTINUES | part, patterns))
    return labels


def _persons() -> Scheme:
    """Nothing but labels can teach a suffix, a body, or a name of one part."""
    unfinished = ("/B-family", "/family", "/B-given", "/given")
    labels = (
        replace(label, facts=label.facts | f.GOES_ON) if label.name.endswith(unfinished) else label
        for label in _person("PERSON", f.PERSON)
        if not label.facts & f.SUFFIX
    )
    return Scheme((*labels, _NO_PERSON), coarser=_BIO)


def _role(role: str) -> list[Label]:
    body = f.CATEGORY[f"CORPORATE_{role}"]
    return [
        *_person(role, f.CATEGORY[role]),
        Label(f"{role}/B-body", body | f.BEGINS),
        Label(f"{role}/body", body | f.CONTINUES),
        Label(f"{role}/repeated", f.CATEGORY[f"REPEATED_{role}"]),
    ]


def _full() -> Scheme:
    """Both roles, and every field. A year and an O also remember what they follow."""
    phrases = [field.label for field in FIELDS.values() if field.is_phrase]
    words = [label for label in FIELD_LABELS if label not in phrases and label != "YEAR"]
    title, container = "B-TITLE TITLE", "B-CONTAINER CONTAINER"
    rest = " ".join(
        f"B-{name} {name}" for name in FIELD_LABELS if name not in ("TITLE", "CONTAINER")
    )
    # Each O, with the labels whose place it remembers. These are patterns, as in `Label.after`.
    memories = {
        "start": "^", "author": "AUTHOR/*", "editor": "EDITOR/*", "year": "EARLY-YEAR",
        "title": title, "container": container, "rest": rest,
    }  # fmt: skip
    # What a year follows, before the title and after it.
    early = "^ AUTHOR/* EDITOR/* EARLY-YEAR O/start O/author O/editor O/year"
    late = f"{title} {container} {rest} O/title O/container O/rest"
    labels = (
        *_role("AUTHOR"),
        *_role("EDITOR"),
        Label("EARLY-YEAR", f.CATEGORY["YEAR"], early),
        Label("YEAR", f.CATEGORY["YEAR"], late),
        *(Label(f"B-{name}", f.CATEGORY[name] | f.BEGINS) for name in phrases),
        *(Label(name, f.CATEGORY[name] | f.CONTINUES) for name in phrases),
        *(Label(name, f.CATEGORY[name]) for name in words),
        *(Label(f"O/{name}", f.OTHER, f"O/{name} {after}") for name, after in memories.items()),
    )
    return Scheme(labels, coarser=_BIO)


_INNER, _LAST = f.CONTINUES | f.GOES_ON, f.CONTINUES | f.ENDS

SCHEMES = {
    "full": _full(),
    "persons": _persons(),
    "any-persons": Scheme((*_person("PERSON", f.PERSON), _NO_PERSON), coarser=_BIO),
    "BIO": _BIO,
    "IOB2": _BIO,
    "IOB1": _names_only(B=f.ADJOINING, I=f.APART | f.CONTINUES),
    "BIEO": _names_only(B=f.BEGINS, I=_INNER, E=_LAST),
    "BIE": _names_only(B=f.BEGINS | f.GOES_ON, I=_INNER, E=_LAST, BE=f.BEGINS | f.ENDS),
    "A-O": Scheme((Label("A", f.PERSON), _NO_PERSON)),
}
