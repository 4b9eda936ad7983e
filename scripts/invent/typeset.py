"""Typeset a manuscript in a real journal's template. This needs pdflatex and texlive-publishers."""

import os
import random
import re
import subprocess
import tempfile
from pathlib import Path

from scripts.invent.papers import Manuscript

TEMPLATES = [
    "[twocolumn]{revtex4-2}", "[preprint]{revtex4-2}", "[conference]{IEEEtran}", "[journal]{IEEEtran}",
    "[5p]{elsarticle}", "[review]{elsarticle}", "{llncs}", "{amsart}", "[twocolumn]{article}",
    "[11pt]{article}", "[12pt]{report}", "[a5paper,10pt]{scrartcl}", "[twocolumn,9pt]{scrartcl}",
    "[twocolumn,a5paper,9pt]{scrartcl}", "[twocolumn,14pt]{scrartcl}",
]  # fmt: skip
_SPECIAL = {sign: "\\" + sign for sign in "&%$#_{}"} | {
    "\\": "",
    "~": "",
    "^": "",
    "<": "",
    ">": "",
    '"': "''",
}
_UNSETTABLE = re.compile(r"[^ -~À-ÏÑ-ÖØ-Ýß-ïñ-öø-ý–—‘’“”]")


def can_typeset(text: str) -> bool:
    return len(_UNSETTABLE.findall(text)) < 5


def _escaped(text: str) -> str:
    return _UNSETTABLE.sub("", text).translate(str.maketrans(_SPECIAL))


def _listing(paper: Manuscript, chance: random.Random) -> str:
    if not paper.references:
        return ""
    entries = [_escaped(text) for text in paper.references]
    if paper.label == "[{n}]" and paper.heading:  # The template's own way.
        items = "\n".join(f"\\bibitem{{r{n}}} {{}}{entry}" for n, entry in enumerate(entries))
        return f"\\begin{{thebibliography}}{{99}}\n{items}\n\\end{{thebibliography}}"
    hang = chance.choice([1, 1, 1.5, 2, 0, -1])
    space = chance.choice([0, 0, 2, 5]) if hang or paper.label else chance.choice([0, 3, 6])
    shape = (
        f"\\leftmargin={max(hang, 0)}em\\itemindent={-hang}em"
        if not paper.label
        else "\\leftmargin=3em\\labelwidth=2.5em"
    )
    items = "\n".join(
        f"\\item[{{{_escaped(label)}}}] {{}}{entry}"
        for label, entry in zip(paper.labels(), entries, strict=True)
    )
    return (
        (f"\\section*{{{paper.heading}}}" if paper.heading else "\\bigskip")
        + "{" + chance.choice(["", "\\small", "\\footnotesize"]) + chance.choice(["", "", "\\raggedright"])
        + f"\\begin{{list}}{{}}{{{shape}\\itemsep={space}pt\\parsep=0pt}}\n{items}\n\\end{{list}}}}"
    )  # fmt: skip


def typeset(paper: Manuscript, chance: random.Random) -> bytes:
    paragraphs = [_escaped(text) for text in paper.paragraphs]
    for n, note in enumerate(paper.notes):
        paragraphs[n * len(paragraphs) // len(paper.notes)] += f"\\footnote{{{_escaped(note)}}}"
    template = chance.choice(TEMPLATES)
    if "revtex" in template:  # It would otherwise keep the notes for its bibliography.
        template = template.replace("]", ",nofootinbib]")
    numbered = "twocolumn" not in template and chance.random() < 0.1
    source = "\n\n".join(
        [
            f"\\documentclass{template}",
            chance.choice(
                [
                    "",
                    "\\usepackage[T1]{fontenc}\\usepackage{lmodern}",
                    "\\usepackage[T1]{fontenc}\\usepackage{times}",
                ]
            ),
            "\\usepackage{lineno}\\linenumbers" if numbered else "",
            f"\\begin{{document}}\\title{{{_escaped(paper.title)}}}\\author{{{_escaped(paper.author)}}}\\date{{}}\\maketitle",
            chance.choice(
                [
                    "",
                    f"\\pagestyle{{myheadings}}\\markboth{{{_escaped(paper.author)}}}{{{_escaped(paper.title[:40])}}}",
                ]
            ),
            *paragraphs,
            _listing(paper, chance),
            f"\\section*{{{paper.back_heading}}}" if paper.back_heading else "",
            *map(_escaped, paper.back_matter),
            "\\end{document}",
        ]
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "paper.tex").write_text(source, encoding="utf-8")
        command = ["pdflatex", "-interaction=batchmode", "-no-shell-escape", "paper.tex"]
        subprocess.run(
            command, cwd=folder, capture_output=True, env={**os.environ, "SOURCE_DATE_EPOCH": "0"}
        )
        return Path(folder, "paper.pdf").read_bytes()
