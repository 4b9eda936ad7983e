"""Invented papers for an index, and what it makes of them."""

import random
from collections import defaultdict
from itertools import count

import spacy_authx
from spacy_authx import Index, Name, Paper, Reference, Result

_numbers = count()


def paper(source, *cited, by=None, title=None, year=None):
    """`cited` are texts, which are parsed, or records."""
    parsed = iter(spacy_authx.parse([own for own in cited if isinstance(own, str)]))
    references = [next(parsed) if isinstance(own, str) else own for own in cited]
    own = Paper(title, names(by), year) if by or title else None
    return Result(source, references=references, paper=own)


def names(text):
    return [Name(*own.split(", ")) for own in text.split("; ")] if text else []


def record(authors, year, title, **fields):
    text = f"{authors} ({year}): {title}. " + ", ".join(map(str, fields.values()))
    return Reference(text, authors=names(authors), year=str(year), title=title, **fields)


def index_of(folder, *papers):
    index = Index(folder / f"{next(_numbers)}.authx")
    index.add(papers)
    return index


def one_each(folder, cited):
    """An index in which each reference has a paper of its own."""
    return index_of(folder, *(paper(f"p{n}", own) for n, own in enumerate(cited)))


def cited_in(index):
    return [own for result in index.results() for own in result.references]


def pattern(ids):
    """As "aab" for three of which the first two are equal."""
    letters = {}
    return "".join(letters.setdefault(id, chr(97 + len(letters))) for id in ids)


def works_of(index):
    return [own.work for own in cited_in(index)]


def persons_of(index):
    return [(own.authors or own.editors)[0].person for own in cited_in(index)]


def ids_in(index):
    """Of each reference and name, by its place."""
    ids = {}
    for result in index.results():
        ids[result.source, "itself"] = result.paper.work
        for n, reference in enumerate(result.references):
            ids[result.source, n] = reference.work
            ids |= {
                (result.source, n, k): own.person for k, own in enumerate(reference.all_names())
            }
    return ids


def clusters_in(index):
    clusters = defaultdict(set)
    for place, id in ids_in(index).items():
        clusters[id].add(place)
    return set(map(frozenset, clusters.values()))


def confusing_papers(seed, n_papers=30):
    """Few names and words, so that most decisions are close and every key is a common one."""
    chance = random.Random(seed)
    words = "Arbeit Stadt Wandel Familie Herrschaft Bildung Migration Ungleichheit Theorie".split()
    persons = [f"{f}, {g}" for f in ("Wang", "Ost") for g in ("Wei", "Wen", "Wei-Ming", "Uta K.")]
    works = [
        (chance.sample(persons, chance.randint(1, 3)), chance.randint(1999, 2002), chance.sample(words, 4))
        for _ in range(40)
    ]  # fmt: skip

    def cite(authors, year, title):
        kept = chance.choice([99, 99, 1, 0])
        authors = [f"{own.split(', ')[0]}, {own.split(', ')[1][:kept]}" for own in authors]
        title = " ".join(title[: chance.choice([2, 3, 4, 4])])
        own = record("; ".join(authors), year + chance.choice([0, 0, 1]), title, type="book")
        for name in own.authors:
            name.given = name.given or None
        return own

    return [
        Result(
            f"p{n}",
            references=[cite(*own) for own in chance.sample(works, 8)],
            paper=Paper.of(cite(*works[n])),
        )
        for n in range(n_papers)
    ]
