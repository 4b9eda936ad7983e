"""Train the index's judges, or cross-validate them."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import typer

from scripts.index import scores
from scripts.index.fitting import fit_judge
from scripts.index.material import Material
from scripts.index.person_pairs import of_authorities, of_namesakes, of_persons
from scripts.index.rarities import count_rarities
from scripts.index.sets import N_FOLDS, catalogue_of, labelled_set
from scripts.index.versions import OF_RECORDS, OF_WORKS
from scripts.index.work_pairs import (
    invent,
    of_invented_records,
    of_invented_works,
    of_records,
    of_works,
)
from spacy_authx.index.matching.model import IndexModel, Judge
from spacy_authx.index.persons import person_evidence
from spacy_authx.plumbing.packaged import INDEX_FILE, WEIGHTS

# The sets that teach. The others of `scores` are only measured on.
WORK_SETS, CATALOGUE = ("works-excite", "works-dhd"), "catalogue-excite-tib"
AUTHORITY_SETS = "persons-excite", "persons-tib"
PERSON_SETS = (*AUTHORITY_SETS, "persons-orcid")
DECAYS = {"works": 1.5, "records": 3.0, "persons": 2.0, "authorities": 2.0}


def gather(folder: Path) -> tuple[IndexModel, dict[str, list[Material]]]:
    """Each judge's pairs come from the clusters of those before it."""
    # Indexing needs a judge of persons before there is one. It has a weight for each float64 of
    # the evidence, and a bias.
    width = person_evidence.FEATURES.itemsize // 8 + 1
    undecided = Judge(np.zeros(width), np.zeros((width, 1)), np.zeros(1))
    model, material = IndexModel(count_rarities(folder), {"persons": undecided}), {}

    def learn(name: str, *pairs: Material) -> None:
        material[name] = list(pairs)
        model.judges[name] = fit_judge([own.examples for own in pairs], decay=DECAYS[name])

    works = [of_works(labelled_set(folder, name), model) for name in WORK_SETS]
    invented = of_invented_works(invent(folder, OF_WORKS), model).times(0.2)
    learn("works", *works, invented)
    records = of_records(labelled_set(folder, CATALOGUE), catalogue_of(folder, CATALOGUE), model)
    # Real pairs are so few that each of the two judges learns from the other's too.
    learn("works", *works, records, invented)
    invented = of_invented_records(invent(folder, OF_RECORDS), model).times(0.1)
    learn("records", records.times(2), *works, invented)
    sets = [labelled_set(folder, name) for name in PERSON_SETS]
    persons = [of_persons(own, model) for own in sets]
    learn("persons", *persons, *(of_namesakes(own).times(0.5) for own in persons[1:]))
    sets = [labelled_set(folder, name) for name in AUTHORITY_SETS]
    learn("authorities", *(pairs for own in sets for pairs in of_authorities(own, model)))
    return model, material


def main(folder: Path, output: Path = WEIGHTS, cross_validate: bool = False) -> None:
    model, material = gather(folder)
    if not cross_validate:
        (output / INDEX_FILE).write_bytes(model.to_bytes())
        for name in (*scores.WORKS, *scores.CATALOGUES, *scores.PERSONS):
            for measure, counts in scores.count(folder, name, model).items():
                print(scores.figures(measure, counts))
        return
    held_out = defaultdict(list)
    for fold in range(N_FOLDS):
        for name, own in material.items():
            examples = [pairs.without(fold) for pairs in own]
            model.judges[name] = fit_judge(examples, decay=DECAYS[name])
        for name in (*WORK_SETS, CATALOGUE, *PERSON_SETS):
            is_held_out = np.array(labelled_set(folder, name).folds) == fold
            for measure, counts in scores.count(folder, name, model).items():
                held_out[measure].append(counts[is_held_out])
    for measure, counts in held_out.items():
        print(scores.figures(measure, np.concatenate(counts)))


if __name__ == "__main__":
    typer.run(main)
