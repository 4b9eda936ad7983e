"""Label every line, in two passes: the second knows what the first found around each line."""

from dataclasses import dataclass

import numpy as np

from ..chain.labeller import Labeller
from ..chain.templates import Templates
from .attributes import LineAttributes
from .hindsight import Hindsight
from .labels import OTHER
from .lines import Lines


@dataclass
class LineTagger:
    templates: Templates
    labeller: Labeller
    # The second pass has these features as well as the first's.
    more_templates: Templates
    second_labeller: Labeller

    def labels(self, lines: Lines) -> np.ndarray:
        attributes, offsets = LineAttributes(lines), lines.offsets
        hashes = self.templates.hashes(attributes, offsets)
        labels = self.labeller.lattice(hashes, offsets).best_labels()
        # A line that stands alone has nothing to learn from others.
        alone = attributes.papers.lengths == 1
        if alone.all() or (labels == OTHER).all():
            return labels
        more = self.more_templates.hashes(Hindsight(attributes, labels), offsets)
        second = self.second_labeller.lattice(np.hstack([hashes, more]), offsets).best_labels()
        is_final = alone | (attributes.papers.any(labels) == OTHER)
        return np.where(is_final, labels, second)
