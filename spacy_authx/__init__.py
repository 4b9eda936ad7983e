"""Find the references in research papers, and say who wrote them.

Every `spacy.blank` imports this, and so does `--help`, so each name is imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import parse, read, write
    from .citation_index import Index
    from .errors import AuthxError, ReadError
    from .pipeline.doc_mentions import mentions
    from .pipeline.doc_records import references
    from .pipeline.gold import make_doc
    from .records.mention import Mention
    from .records.paper import Paper
    from .records.reference import Name, Reference
    from .records.result import Result

__all__ = [
    "AuthxError", "Index", "Mention", "Name", "Paper", "ReadError", "Reference", "Result",
    "make_doc", "mentions", "parse", "read", "references", "write",
]  # fmt: skip
_NAMES_BY_MODULE = {
    "api": ("parse", "read", "write"),
    "citation_index": ("Index",),
    "errors": ("AuthxError", "ReadError"),
    "pipeline.doc_mentions": ("mentions",),
    "pipeline.doc_records": ("references",),
    "pipeline.gold": ("make_doc",),
    "records.mention": ("Mention",),
    "records.paper": ("Paper",),
    "records.reference": ("Name", "Reference"),
    "records.result": ("Result",),
}


def __getattr__(name: str) -> Any:
    for module, names in _NAMES_BY_MODULE.items():
        if name in names:
            globals()[name] = getattr(import_module(f".{module}", __name__), name)
            return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
