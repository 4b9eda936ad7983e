"""A table for people to read on a terminal."""

import shutil
import textwrap
from collections.abc import Iterable
from typing import BinaryIO

from ..records import Name, Result
from .citations import printable


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    width = max(shutil.get_terminal_size().columns - 14, 40)
    names_width = width * 2 // 5
    for result in results:
        lines = [
            printable(
                f"{result.source}: {result.message or f'{len(result.references)} references'}"
            )
        ]
        lines += [f"Page  {'Names':{names_width}}  Year  Title"] * bool(result.references)
        for reference in result.references:
            names = [
                *map(shown, reference.authors),
                *(f"{shown(n)} (ed.)" for n in reference.editors),
            ]
            rows = textwrap.wrap(printable("; ".join(names)), names_width) or [""]
            title = printable(reference.title or reference.container or reference.text)
            title = (
                title
                if len(title) <= width - names_width
                else title[: width - names_width - 3] + "..."
            )
            page, year = reference.page or "", printable(reference.year or "")
            lines.append(f"{page:>4}  {rows[0]:{names_width}}  {year:4}  {title}")
            lines += [f"      {row}" for row in rows[1:]]
        stream.write("\n".join([*lines, "", ""]).encode())


def shown(name: Name) -> str:
    return name.literal or ", ".join(filter(None, (name.family, name.given, name.suffix)))
