"""A bottom-up chart parser with a beam, for a grammar that generates children one after another.

Symbols are numbered so that a parent comes after its children, and the root is the last. The first
are tags, which cover one token. An item is a parent, with the last child that it has so far.
"""

from typing import NamedTuple

import numpy as np

from ..plumbing.jit import inlined, kernel


class Grammar(NamedTuple):
    """In log probabilities."""

    parents: np.ndarray  # [items], in rising order
    children: np.ndarray  # [items]
    opening: np.ndarray  # [items]: that the child is its parent's first
    following: np.ndarray  # [items, items]: that the second's child comes next
    closing: np.ndarray  # [items]: that no child comes next


class Node(NamedTuple):
    symbol: int
    start: int
    stop: int


def parse(grammar: Grammar, tags: np.ndarray, beam: float) -> tuple[list[Node], float]:
    """The likeliest tree's nodes, and its probability among all trees that the beam has kept.

    `tags` is [tokens, tags]: log P(token | tag).
    """
    n, root = len(tags), int(grammar.parents[-1])
    # Each cell has the score of its best derivation, and that of all together.
    items = np.full((n, n + 1, len(grammar.parents), 2), -np.inf)
    symbols = np.full((n, n + 1, root + 1, 2), -np.inf)
    symbols[np.arange(n), np.arange(n) + 1, : tags.shape[1]] = tags[..., None]
    _fill(*grammar, float(beam), items, symbols)
    best, total = symbols[0, n, root]
    if best == -np.inf:
        return [], 0.0
    return _tree(grammar, items[..., 0], symbols[..., 0], Node(root, 0, n)), np.exp(best - total)


def _tree(grammar: Grammar, items: np.ndarray, symbols: np.ndarray, node: Node) -> list[Node]:
    """The node and all below it. Each step back finds the derivation that gave a best score."""
    nodes, (symbol, start, stop) = [node], node
    scores = np.where(grammar.parents == symbol, items[start, stop] + grammar.closing, -np.inf)
    item = scores.argmax()
    while stop > start and symbol in grammar.parents:
        child = grammar.children[item]
        # [where the child begins, the item before it]
        ways = items[start, start:stop] + grammar.following[:, item]
        ways[0] = grammar.opening[item]
        ways += symbols[start:stop, stop, child, None]
        split, item = np.unravel_index(ways.argmax(), ways.shape)
        nodes += _tree(grammar, items, symbols, Node(int(child), start + int(split), stop))
        stop = start + int(split)
    return nodes


@inlined
def _add(cell: np.ndarray, best: float, total: float) -> None:
    if best > -np.inf:
        cell[0], cell[1] = max(cell[0], best), np.logaddexp(cell[1], total)


@kernel
def _fill(
    parents: np.ndarray,
    children: np.ndarray,
    opening: np.ndarray,
    following: np.ndarray,
    closing: np.ndarray,
    beam: float,
    items: np.ndarray,
    symbols: np.ndarray,
) -> None:
    n, root = len(items), parents[-1]
    for length in range(1, n + 1):
        for start in range(n - length + 1):
            stop = start + length
            own, complete = items[start, stop], symbols[start, stop]
            for split in range(start + 1, stop):
                for a in range(len(parents)):
                    left = items[start, split, a]
                    if left[0] > -np.inf:
                        for b in range(len(parents)):
                            right, step = symbols[split, stop, children[b]], following[a, b]
                            _add(own[b], left[0] + step + right[0], left[1] + step + right[1])
            top = -np.inf
            for a in range(len(parents)):
                if parents[a] == root and start > 0:
                    break
                only = complete[children[a]]
                _add(own[a], opening[a] + only[0], opening[a] + only[1])
                _add(complete[parents[a]], own[a, 0] + closing[a], own[a, 1] + closing[a])
                top = max(top, own[a, 0])
            # The root is never pruned, so that some tree is left.
            for a in range(len(parents)):
                if own[a, 0] < top - beam and parents[a] != root:
                    own[a, 0] = own[a, 1] = -np.inf
