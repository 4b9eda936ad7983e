"""A table for people to read on a terminal."""

import shutil
import textwrap
from collections.abc import Iterable
from typing import BinaryIO

from ..plumbing.plain_text import printable
from ..records.reference import Reference
from ..records.result import Result

_ROLES = {"author": "", "editor": " (ed.)", "translator": " (tr.)", "container_author": " (book)"}


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    width = max(shutil.get_terminal_size().columns - 20, 40)
    names_width = width * 2 // 5
    title_width = width - names_width
    for number, result in enumerate(results):
        summary = result.message or f"{len(result.references)} references"
        lines = [printable(f"{result.source}: {summary}")]
        if result.references or number == 0:  # The first header also marks the file as ours.
            lines.append(f"Page  {'Names':{names_width}}  Year  Sure  Title")
        for reference in result.references:
            rows = textwrap.wrap(printable(_names(reference)), names_width) or [""]
            title = printable(reference.title or reference.container or reference.text)
            if len(title) > title_width:
                title = title[: title_width - 3] + "..."
            page, year = reference.page or "", printable(reference.year or "")
            sure = "" if reference.confidence is None else f"{reference.confidence:.2f}"
            lines.append(f"{page:>4}  {rows[0]:{names_width}}  {year:4}  {sure:4}  {title}")
            lines += [f"      {row}" for row in rows[1:]]
        stream.write("\n".join([*lines, "", ""]).encode())


def _names(reference: Reference) -> str:
    shown = []
    for role, names in reference.roles():
        shown += [name.inverted() + _ROLES[role] for name in names]
        if reference.is_cut_short(names):
            shown.append("et al.")
    return "; ".join(shown)
