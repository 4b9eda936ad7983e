"""Our extensions of spans."""

from typing import Any

from spacy.tokens import Span

NAME_EXTENSIONS = ("family_name", "given_name", "name_role", "name_confidence")
RECORD = "reference_record"


def extension_key(name: str, start: int, end: int | None = None) -> Any:
    """Where spaCy keeps a span's or a token's extension in `user_data`. Going there is quicker."""
    return "._.", name, start, end


def register_extensions() -> None:
    """One that another package has registered is left as it is."""
    for name in (*NAME_EXTENSIONS, RECORD):
        if not Span.has_extension(name):
            Span.set_extension(name, default=None)
