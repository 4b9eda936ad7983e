"""The labels of spans, and their colours."""

from .reference import FIELDS, ROLES

NAME_LABELS = ("AUTHOR", "EDITOR", "CORPORATE")
# These names are spans among the fields, and no entities.
MINOR_ROLE_LABELS = ("TRANSLATOR", "CONTAINER_AUTHOR")
ROLE_LABELS = tuple(role.upper() for role in ROLES)
# A degree is printed inside a name, as in "Ost, Dr. med. Eva", and is left out of it.
PART_LABELS = ("FAMILY", "GIVEN", "SUFFIX", "DEGREE")
FIELD_LABELS = tuple(field.label for field in FIELDS.values())
ALL_LABELS = frozenset(NAME_LABELS + MINOR_ROLE_LABELS + FIELD_LABELS)

COLORS = {
    "AUTHOR": "#ffd166", "EDITOR": "#8fd6f2", "CORPORATE": "#f7a8c4", "TRANSLATOR": "#a9c4f5",
    "CONTAINER_AUTHOR": "#ffb98a", **{field.label: field.colour for field in FIELDS.values()},
}  # fmt: skip
