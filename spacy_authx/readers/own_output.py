"""Tell what this program writes from a paper, whatever the file is called."""

import re

from ..plumbing.plain_text import ascii_in

ARE_RESULTS = "These are saved results. Use `convert`, `authors` or `index add`."
LABELS = "These are labels. `train --labels` takes them."
PARSED = "These references are parsed already. `kb build` and `index link --catalogue` take them."
EXPORT = "This is an output of spacy-authx, and no paper."

_SIGNS = {
    r'\A\s*\{"source": ?"': ARE_RESULTS,  # jsonl
    r'\A\s*\{"text": ?".*"spans": ?\[': LABELS,
    r'\A\s*(?:@[A-Za-z]+\{[^\s,]*,|TY  - |\[\s*\{"id": ")': PARSED,  # BibTeX, RIS, CSL
    r"\A(?:source.reference.role.family.|family.given.(?:as_author|count)\b)": EXPORT,  # CSV, TSV
    r"\Asource.page.note.text.locator.": EXPORT,  # mentions
    r'\A\{"family": ".*"as_author": ': EXPORT,  # `authors`
    r'\A\{"id": "[WP]\d+", |\Aid.(?:papers|source|family).': EXPORT,  # tables of an index
    r"\AId +Papers  Mentions  Self  ": EXPORT,
    r"\ASQLite format 3": "This is a database, such as an index, and no paper.",
    r"\AAuthor  Editor  Papers  Name\r?$|^Page  Names +Year  (?:Sure  )?Title\r?$": EXPORT,  # table
    r'name="generator" content="spacy-authx"|<p>Extracted by spacy-authx</p>': EXPORT,  # HTML, TEI
    r"\A<\?xml[^>]*>\s*<!-- Written by spacy-authx -->": EXPORT,  # GEXF, GraphML
    r'\A\{"info": \{"description": "Written by spacy-authx"': EXPORT,  # VOSviewer
    r"\Aid,title,author,pub_date,venue,|\Aciting_id,cit": EXPORT,  # OpenCitations
    r"\AFN .*\nVR 1\.0\r?$": PARSED,  # Web of Science
    r"\APK.{1,30}header\.json": EXPORT,  # models and knowledge bases
}


def why_no_paper(head: bytes) -> str | None:
    """One of the messages above, from how a file begins. None if it is no output."""
    text = ascii_in(head)
    return next((message for sign, message in _SIGNS.items() if re.search(sign, text, re.M)), None)
