"""An HMM whose structure is found by hill-climbing (Freitag and McCallum).

A structure is a set of strings of states. The background leads into the prefixes, those into the
targets, those into the suffixes, and those back. Punctuation makes no tokens here, so a target may
also follow a target, or stand at either end of a reference.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from thinc.model import Model

from ..chain.sequences import Sequences
from ..extraction.tagging import facts as f
from ..extraction.tagging.decoding import Units
from ..extraction.tagging.schemes import Scheme
from ..extraction.tagging.tagger import Tagger
from ..plumbing.progress import progress
from ..words.tokens import Tokens
from . import hmms
from .lessons import FEW_FEATURES, ROLES, Lessons, Task
from .systems import Trainer, chain_system, require_at_least

ROUNDS = 8  # of Baum-Welch
MAX_SEARCHED = 4500  # references. One in three is held out.
_FOLLOWERS = {
    "background": ("background", "prefix"),
    "prefix": ("target",),
    "target": ("suffix", "prefix", "target"),
    "suffix": ("background", "prefix"),
}


class String(NamedTuple):
    kind: Literal["background", "prefix", "target", "suffix"]
    length: int = 1


Structure = tuple[String, ...]
SIMPLEST = String("background"), String("prefix"), String("target"), String("suffix")


def build_searched_hmm(max_changes: int = 8) -> Model:
    """With none, it keeps the simplest structure."""
    require_at_least(0, "max_changes", max_changes)
    name, trainer = "spacy_authx.SearchedHMM.v1", Trainer(Task(ROLES, FEW_FEATURES), teach)
    return chain_system("hmm-search", name, trainer, max_changes=max_changes)


def teach(lessons: Lessons, model: Model) -> Tagger:
    *_, (structure, _) = climb(lessons, model, model.attrs["settings"]["max_changes"])
    return _trained(structure, lessons, model)


def climb(lessons: Lessons, model: Model, max_changes: int) -> Iterator[tuple[Structure, float]]:
    """The simplest structure and each better one, with its F1 on held-out references."""
    order = lessons.chance.permutation(len(lessons.tokens.texts))[:MAX_SEARCHED]
    held_out, seen = lessons.only(order[::3]), lessons.only(np.delete(order, np.s_[::3]))

    def judged(structure: Structure) -> tuple[Structure, float]:
        return structure, _person_f1(_trained(structure, seen, model), held_out)

    yield (best := judged(SIMPLEST))
    with progress("Searching", max_changes, logged=True) as advance:
        for _ in range(max_changes):
            found = max(map(judged, neighbours(best[0])), key=lambda own: own[1])
            if found[1] <= best[1]:
                return
            yield (best := found)
            advance(f"F1 {best[1]:.3f} on held-out references")


def neighbours(structure: Structure) -> Iterator[Structure]:
    """Each string lengthened, and each split in two. Splitting the background adds a state."""
    for string in dict.fromkeys(structure):
        yield (*structure, string)
        if string.kind != "background":
            at = structure.index(string)
            yield (*structure[:at], string._replace(length=string.length + 1), *structure[at + 1 :])


def _states(structure: Structure, lessons: Lessons) -> tuple[np.ndarray, np.ndarray]:
    """Each state's label, and which may follow which. A target's place has one for each label."""
    facts = lessons.scheme.facts
    rows = [
        (number, place, label)
        for number, (kind, length) in enumerate(structure)
        for place in range(length)
        for label in np.flatnonzero((facts & f.PERSON > 0) == (kind == "target"))
        # A target's first place begins a name, and later ones continue it. A lone one does both.
        if kind != "target" or facts[label] & (f.CONTINUES if place else f.BEGINS) or length == 1
    ]
    string, place, shown = np.array(rows).T
    is_last = place + 1 == np.array([own.length for own in structure])[string]
    is_first = (place == 0) & (facts[shown] & f.BEGINS > 0)
    follows = np.array([[b.kind in _FOLLOWERS[a.kind] for b in structure] for a in structure])
    is_target, within = facts[shown] & f.PERSON > 0, string[:, None] == string
    steps = within & (place[:, None] + 1 == place)
    steps |= within & (is_last & is_target)[:, None] & is_last & ~is_first
    steps |= is_last[:, None] & is_first & follows[np.ix_(string, string)]
    return shown, np.pad(steps, (0, 1), constant_values=True) & hmms.legal_between(lessons, shown)


def _trained(structure: Structure, lessons: Lessons, model: Model) -> Tagger:
    """Baum-Welch. Labels leave open which string a token is in. A random start breaks ties."""
    shown, legal = _states(structure, lessons)
    slots, allowed = hmms.slots_of(lessons), lessons.labels[:, None] == shown
    weights = lessons.chance.normal(0, 0.3, (len(lessons.index), len(shown)))
    steps = hmms.normalised(np.zeros(legal.shape), legal)
    for _ in range(ROUNDS):
        emitted, stepped = hmms.expected_counts(lessons, weights, steps, allowed)
        weights, steps = hmms.emissions(emitted, slots, shown), hmms.normalised(stepped, legal)
    return hmms.chain_tagger(lessons, model, shown, weights, steps)


def _person_f1(tagger: Tagger, lessons: Lessons) -> float:
    chain = tagger.labeller.model.predict(Sequences(lessons.rows, lessons.tokens.offsets))
    found = _persons(lessons.tokens, tagger.scheme, chain.best_labels())
    gold = _persons(lessons.tokens, lessons.scheme, lessons.labels)
    return 2 * len(found & gold) / max(len(found) + len(gold), 1)


def _persons(tokens: Tokens, scheme: Scheme, labels: np.ndarray) -> set[tuple]:
    parts = (scheme.facts[labels] & f.ANY_PART).tolist()
    units = zip(*Units.of(tokens, scheme, labels), strict=True)
    return {(start, role, *parts[start:stop]) for start, stop, role in units}
