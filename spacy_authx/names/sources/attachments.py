"""The files in a field that may name several."""

import re

_BETWEEN_FILES = re.compile(r"(?<!\\);")
# "description:path:type", and in JabRef perhaps the address that it came from.
_DESCRIBED = re.compile(
    r"(?:\\.|[^:\\])*:((?:[A-Za-z]:(?=[\\/])|https?:|\\.|[^:\\])+):[\w/.+ -]*(?::.*)?"
)
_ESCAPED = re.compile(r"\\([\\:;_&%#$])")
_MENDELEY = re.compile(r"\$\\backslash\$|\{\\[_&%#]\}")
_ADDRESS = re.compile(r"\w+://")
# A semicolon can stand in a name, so it divides only after a suffix or before a path.
_BETWEEN_PATHS = re.compile(
    r"(?:(?<=\.\w{2})|(?<=\.\w{3})|(?<=\.\w{4}))\s*;|;\s*(?=/|\w:\\|\w+://|$)|\|\||\n"
)


def bibtex_files(value: str) -> list[str]:
    """As JabRef, Zotero and Mendeley write them, or as bare paths."""
    value = _MENDELEY.sub(lambda sign: sign[0][1:-1].removesuffix("backslash"), value)
    files = []
    for file in filter(None, map(str.strip, _BETWEEN_FILES.split(value))):
        described = None if _ADDRESS.match(file) else _DESCRIBED.fullmatch(file)
        path = described[1] if described else file
        is_escaped = described or not re.search(r"\\[^\\:;_&%#$]", path.replace("\\\\", ""))
        files.append(_ESCAPED.sub(r"\1", path) if is_escaped else path)
    return files


def listed_files(cell: str) -> list[str]:
    return _BETWEEN_PATHS.split(cell)
