"""The older corpora have fewer fields than we do, and file the others under their own."""

from dataclasses import replace

from spacy_authx.records.labelled import LabelledText

_ANY_NUMBER = "VOLUME|ISSUE|SERIES_NUMBER|EDITION"
_MAY_BE = {
    "EDITOR": "EDITOR|TRANSLATOR|CONTAINER_AUTHOR",
    "EDITORS": "EDITORS|TRANSLATORS|CONTAINER_AUTHORS",
    "CORPORATE_EDITOR": "CORPORATE_EDITOR|PUBLISHER",
    "YEAR": "YEAR|DATE|ORIGINAL_YEAR",
    "CONTAINER": "CONTAINER|TITLE|SERIES|GENRE",
    "VOLUME": _ANY_NUMBER,
    "ISSUE": _ANY_NUMBER,
    "PAGES": "PAGES|LOCATOR",
    "URL": "URL|DOI|OTHER",
    "DOI": "DOI|OTHER",
}
# Of these, the corpora really mark every one.
_COMPLETE = frozenset({"AUTHOR", "EDITOR", "TITLE", "CONTAINER", "PAGES"})


def loosened(text: LabelledText) -> LabelledText:
    marks = (
        mark._replace(label="|".join(_MAY_BE.get(label, label) for label in mark.labels))
        for mark in text.marks
    )
    return replace(text, marks=tuple(marks), complete=text.complete & _COMPLETE)
