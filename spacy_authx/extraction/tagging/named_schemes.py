"""The schemes that new models can have. A model stores its own, so these are free to change."""

from dataclasses import replace

from ...records.labels import FIELD_LABELS, MINOR_ROLE_LABELS, ROLE_LABELS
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


def _no_persons(role: str) -> list[Label]:
    body = f.CATEGORY[f"CORPORATE_{role}"]
    return [
        Label(f"{role}/B-body", body | f.BEGINS),
        Label(f"{role}/body", body | f.CONTINUES),
        Label(f"{role}/repeated", f.CATEGORY[f"REPEATED_{role}"]),
    ]


def _fields() -> list[Label]:
    labels = []
    for field in FIELDS.values():
        category = f.CATEGORY[field.label]
        if field.is_phrase:
            labels.append(Label(f"B-{field.label}", category | f.BEGINS))
        labels.append(Label(field.label, category | f.CONTINUES if field.is_phrase else category))
    return labels


def _flat() -> Scheme:
    """Every role and field, for a model whose encoder does the remembering."""
    parts = {
        "B-family": f.BEGINS | f.FAMILY, "B-given": f.BEGINS | f.GIVEN,
        "family": f.CONTINUES | f.FAMILY, "given": f.CONTINUES | f.GIVEN,
        "suffix": f.CONTINUES | f.SUFFIX, "degree": f.CONTINUES | f.DEGREE,
    }  # fmt: skip
    labels = []
    for role in ROLE_LABELS:
        labels += [Label(f"{role}/{name}", f.CATEGORY[role] | part) for name, part in parts.items()]
        labels += _no_persons(role)
    return Scheme((*labels, *_fields(), Label("O", f.OTHER)), coarser=_BIO)


def _full() -> Scheme:
    """Every role and field. A year and an O also remember what they follow."""
    title, container = "B-TITLE TITLE", "B-CONTAINER CONTAINER"
    rest = " ".join(
        [f"B-{name} {name}" for name in FIELD_LABELS if name not in ("TITLE", "CONTAINER", "LABEL")]
        + [f"{role}/*" for role in MINOR_ROLE_LABELS]
    )
    # Each O, with the labels whose place it remembers. These are patterns, as in `Label.after`.
    memories = {
        "start": "^ LABEL", "author": "AUTHOR/*", "editor": "EDITOR/*", "year": "EARLY-YEAR",
        "title": title, "container": container, "rest": rest,
    }  # fmt: skip
    # What a year follows, before the title and after it.
    early = "^ LABEL AUTHOR/* EDITOR/* EARLY-YEAR O/start O/author O/editor O/year"
    late = f"{title} {container} {rest} O/title O/container O/rest"
    labels = (
        *(
            label
            for role in ROLE_LABELS
            for label in _person(role, f.CATEGORY[role]) + _no_persons(role)
        ),
        Label("EARLY-YEAR", f.CATEGORY["YEAR"], early),
        Label("YEAR", f.CATEGORY["YEAR"], late),
        *(label for label in _fields() if label.name != "YEAR"),
        *(Label(f"O/{name}", f.OTHER, f"O/{name} {after}") for name, after in memories.items()),
    )
    return Scheme(labels, coarser=_BIO)


_INNER, _LAST = f.CONTINUES | f.GOES_ON, f.CONTINUES | f.ENDS

SCHEMES = {
    "full": _full(),
    "flat": _flat(),
    "persons": _persons(),
    "any-persons": Scheme((*_person("PERSON", f.PERSON), _NO_PERSON), coarser=_BIO),
    "BIO": _BIO,
    "IOB2": _BIO,
    "IOB1": _names_only(B=f.ADJOINING, I=f.APART | f.CONTINUES),
    "BIEO": _names_only(B=f.BEGINS, I=_INNER, E=_LAST),
    "BIE": _names_only(B=f.BEGINS | f.GOES_ON, I=_INNER, E=_LAST, BE=f.BEGINS | f.ENDS),
    "A-O": Scheme((Label("A", f.PERSON), _NO_PERSON)),
}
