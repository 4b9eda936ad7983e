"""LaTeX to text."""

import re
from functools import lru_cache

from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

_MARKUP = re.compile(r"[\\{}~$]|--|``|''")
# Accents, escapes and ligatures mean the same anywhere. The parser is slow, and they are few.
_SIGN = re.compile(
    r"""\\["'`^~=.](?:[A-Za-z]|\{[A-Za-z]\})|\\[cvuHkr]\{[A-Za-z]\}|\{\\(?:ss|ae|aa|[oOlL])\}"""
    r"|\\[&%#_]|---?|``|''|~"
)
# These only change the look of a text, and the library knows few of them.
_STYLE = re.compile(
    r"\\(?:emph|text(?:it|bf|sc|tt|sf|rm|superscript|subscript)|mkbib[a-z]+|enquote|mbox|url"
    r"|href\{[^{}]*\})(?=\{)|\\(?:em|it|bf|sc|itshape|relax)\b\s*"
)
_NEEDS_PARSER = re.compile(r"\\|\$.*\$")
# Exports leave these bare, and mean neither a comment nor a column.
_BARE = re.compile(r"(?<!\\)[%&]")
_BRACES = str.maketrans("", "", "{}")
# Zotero and we write these, and the library would drop them.
_TEXT_SIGNS = {
    "braceleft": "{", "braceright": "}", "bar": "|", "less": "<", "greater": ">", "underscore": "_",
}  # fmt: skip

_context = get_default_latex_context_db()
_context.add_context_category(
    "bibliographies",
    prepend=True,
    macros=[
        *(MacroTextSpec(f"text{name}", sign) for name, sign in _TEXT_SIGNS.items()),
        *(MacroTextSpec(logo, logo) for logo in ("TeX", "LaTeX", "BibTeX")),
    ],
)
_converter = LatexNodes2Text(_context)


def plain(latex: str) -> str:
    if not _MARKUP.search(latex):
        return latex
    latex = _STYLE.sub("", latex)
    text = _SIGN.sub(lambda sign: _parsed(sign[0]), latex)
    return _parsed(latex) if _NEEDS_PARSER.search(text) else text.translate(_BRACES)


@lru_cache(1 << 14)
def _parsed(latex: str) -> str:
    try:
        return _converter.latex_to_text(_BARE.sub(r"\\\g<0>", latex))
    except Exception:  # A macro that lacks its arguments fails in ways of its own.
        return re.sub(r"\\[A-Za-z]*", "", latex).translate(_BRACES)
