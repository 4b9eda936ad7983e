"""The labels of spans, and their colours."""

from .reference import FIELDS

NAME_LABELS = ("AUTHOR", "EDITOR", "CORPORATE")
PART_LABELS = ("FAMILY", "GIVEN", "SUFFIX")
FIELD_LABELS = tuple(field.label for field in FIELDS.values())
ALL_LABELS = frozenset(NAME_LABELS + FIELD_LABELS)

COLORS = {"AUTHOR": "#ffd166", "EDITOR": "#8fd6f2", "CORPORATE": "#f7a8c4"} | {
    field.label: field.colour for field in FIELDS.values()
}
