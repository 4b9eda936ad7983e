"""works_alone.py RESULTS OUT: the work of each reference, by the index's code, without its store.

It does what Splink is given to do: nothing is kept, and no persons are clustered.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np

from spacy_authx.index.matching.citers import Citers
from spacy_authx.index.matching.model import packaged_model
from spacy_authx.index.works.blocking import keyed
from spacy_authx.index.works.forms import form_of
from spacy_authx.index.works.work_clusters import candidates, cluster_forms
from spacy_authx.plumbing.threads import no_garbage_collection
from spacy_authx.records.result_files import read_results

with no_garbage_collection():
    model, numbers = packaged_model(), {}
    papers = [result.references for result in read_results(Path(sys.argv[1]))]
    start = time.perf_counter()
    rows = [numbers.setdefault(form_of(own), len(numbers)) for paper in papers for own in paper]
    forms = list(numbers)
    ranks, keys = keyed(forms, model)
    order = np.argsort(ranks, kind="stable")
    forms = [forms[n] for n in order.tolist()]
    nodes = np.argsort(order)[rows]
    citers = Citers.of(nodes, np.repeat(range(len(papers)), list(map(len, papers))), len(forms))
    works, _ = cluster_forms(forms, citers, candidates(keys[order]), np.zeros(len(forms)), model)
    found = {"works": works[nodes].tolist(), "seconds": time.perf_counter() - start}
    Path(sys.argv[2]).write_text(json.dumps(found))
