"""Higher Markov orders, as a first-order chain whose states remember their last labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np


@dataclass(frozen=True)
class States:
    """In the square tables, the last row is a sequence's start and the last column its end."""

    labels: np.ndarray  # [states]: the label that each state shows
    legal: np.ndarray  # bool [states + 1, states + 1]
    contexts: np.ndarray  # [states + 1]: states of one context share their transition weights
    # [columns, states]: the columns of feature weights that add up to each state's score.
    # None if each state has just its own.
    columns: np.ndarray | None

    @property
    def n_contexts(self) -> int:
        return self.contexts[-1] + 1

    @cached_property
    def ties(self) -> np.ndarray:
        """[states + 1, states + 1]: each transition's place in the flattened weights."""
        return self.contexts[:, None] * self.n_contexts + self.contexts

    @classmethod
    def expand(cls, legal: np.ndarray, order: int, feature_orders: Sequence[int]) -> "States":
        """Transitions see `order` earlier labels; features see each of `feature_orders`."""
        edge = len(legal) - 1
        memory = max(order, max(feature_orders) + 1)
        start = (edge,) * memory
        histories, newest = set[tuple[int, ...]](), {start}
        while newest:
            newest = {
                (*history[1:], label)
                for history in newest
                for label in np.flatnonzero(legal[history[-1], :edge]).tolist()
            } - histories
            histories |= newest
        table = np.array([*sorted(histories), start])
        overlapping = (table[:, None, 1:] == table[None, :, :-1]).all(axis=2)
        overlapping[:, -1] = True

        def numbered(length: int) -> np.ndarray:
            endings = table[:-1, memory - length :] @ (edge + 1) ** np.arange(length)
            return np.unique(endings, return_inverse=True)[1]

        contexts = numbered(order)
        blocks = [numbered(feature_order + 1) for feature_order in feature_orders]
        columns = np.vstack([np.arange(block.max() + 1)[:, None] == block for block in blocks])
        return cls(
            labels=table[:-1, -1],
            legal=overlapping & legal[table[:, -1:], table[:, -1]],
            contexts=np.append(contexts, contexts.max() + 1),
            columns=None if memory == 1 else columns.astype(np.float32),
        )
