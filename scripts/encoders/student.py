"""Train a small encoder: the tagger's, or from that the one that finds citations."""

import multiprocessing
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from thinc.optimizers import Adam
from threadpoolctl import threadpool_limits

from scripts.encoders.lessons import COLUMNS, Course, Lesson, NoteLesson, rate_at
from spacy_authx.chain.layers import gradient_of
from spacy_authx.chain.recurrent import RecurrentModel, build_recurrent, params_of
from spacy_authx.chain.sequences import Sequences
from spacy_authx.extraction.segmenting.finder import LABELS
from spacy_authx.extraction.tagging.confidence import UNCALIBRATED
from spacy_authx.extraction.tagging.encoder import EMBEDDING_STEP, Encoder
from spacy_authx.features.featurizer import Featurizer, batches
from spacy_authx.plumbing.archives import Arrays, pack, unpack
from spacy_authx.plumbing.hashing import HashCounter, HashIndex
from spacy_authx.plumbing.progress import progress
from spacy_authx.plumbing.replacing import replacing
from spacy_authx.records.reference import WORK_TYPES
from spacy_authx.training.arrays import BATCH

SIZES = {"embedding": 96, "width": 96, "units": 64, "depth": 4}
N_FEATURES, N_FEATURES_OF_NOTES = 110_000, 40_000
RATE, EMBEDDING_RATE = 4e-3, 0.03
# A feature is hidden this often, and more often if it is rare: users' words are new to the model.
DROPOUT = 0.3
RARE = 6.0  # A feature that was seen this many times is hidden a quarter more of the time.
LATER_RATE = 0.6  # the highest learning rate of each later cycle, as a share of the first one's
CHECKPOINT_CHAPTERS = 10
_CHECKPOINT = "checkpoint of the small encoder"

# The chapters after which the learning rate has fallen to nothing, to rise again less high. The
# mean of the weights at these ends reads new references better than the last of them.
Cycles = Sequence[int]
Batch = tuple[Lesson | NoteLesson, Sequences]
_of_worker: list[Any] = []  # what the process that prepares chapters was started with


def train_student(
    featurizer: Featurizer,
    course: Course,
    ends: Cycles,
    transitions: np.ndarray,
    checkpoint: Path,
) -> Encoder:
    """The transitions are the teacher's, so that the scores of the two can be mixed."""
    encoder = _untrained(featurizer, course, N_FEATURES, len(COLUMNS))
    _train(encoder, featurizer, course, ends, transitions, checkpoint)
    return replace(encoder, types=list(WORK_TYPES), calibration=UNCALIBRATED)


def train_finder(
    featurizer: Featurizer, course: Course, ends: Cycles, student: Encoder, checkpoint: Path
) -> Encoder:
    """It begins with what the tagger's encoder knows of names and titles."""
    encoder = _untrained(featurizer, course, N_FEATURES_OF_NOTES, len(LABELS))
    take_over(encoder, student)
    _train(encoder, featurizer, course, ends, np.zeros(0), checkpoint)
    return encoder


def take_over(new: Encoder, old: Encoder) -> None:
    """From a stored encoder: the embeddings of shared features, and each layer that fits."""
    rows = old.index.find(new.index.keys)
    for (layer, name), (source, _) in zip(
        *(params_of(e.model).values() for e in (new, old)), strict=True
    ):
        param, known = layer.get_param(name), source.get_param(name)
        if name == "E":
            param[rows >= 0] = known[rows[rows >= 0]] * EMBEDDING_STEP
        elif param.shape == known.shape:
            param[:] = known


def _untrained(featurizer: Featurizer, course: Course, n_features: int, n_scores: int) -> Encoder:
    index, counts = _count_features(featurizer, course, n_features)
    sizes = {"n_features": len(index), "n_scores": n_scores, **SIZES}
    model = build_recurrent(**sizes)
    _initialise(model)
    return Encoder(index, counts, sizes, model, [], [])


def _train(
    encoder: Encoder,
    featurizer: Featurizer,
    course: Course,
    ends: Cycles,
    transitions: np.ndarray,
    checkpoint: Path,
) -> None:
    index, counts, model = encoder.index, encoder.counts, encoder.model
    weights = {key: layer.get_param(name) for key, (layer, name) in params_of(model).items()}
    sums = {key: np.zeros_like(array) for key, array in weights.items()}
    squares = np.full(len(index), 1e-8, np.float32)
    state = weights | {f"sum of {key}": own for key, own in sums.items()} | {"squares": squares}
    state["features"] = index.keys.copy()
    done = _restore(state, checkpoint) if checkpoint.exists() else 0

    adam = Adam(RATE, beta2=0.98, L2=0.02, grad_clip=0.0, use_averages=False)
    # A second process prepares the lessons.
    pool = multiprocessing.Pool(1, _start_worker, (featurizer, course, index, counts))
    title = "Training a small encoder"
    with pool, threadpool_limits(1), progress(title, ends[-1] - done, logged=True) as advance:
        for number, chapter in enumerate(_chapters(pool, range(done, ends[-1])), done):
            total = 0.0
            for step, (lesson, sequences) in enumerate(chapter):
                scores, backprop = model.begin_update(sequences)
                loss, d_scores, _ = lesson.gradients(scores.rows, transitions)
                backprop(d_scores)
                rate = _cyclic_rate(number + step / len(chapter), ends)
                adam.learn_rate = RATE * rate
                _update_embeddings(model, sequences, squares, EMBEDDING_RATE * rate)
                for layer in model.layers[1:]:
                    layer.finish_update(adam)
                total += loss
            if number + 1 in ends:
                for key, array in weights.items():
                    sums[key] += array
            if (number + 1) % CHECKPOINT_CHAPTERS == 0:
                with replacing(checkpoint) as stream:
                    stream.write(pack(_CHECKPOINT, 1, {"done": number + 1}, state))
            advance(f"loss {total / len(chapter):.2f}")
    for key, array in weights.items():
        array[:] = sums[key] / len(ends)


def _restore(state: Arrays, checkpoint: Path) -> int:
    """Fill the arrays in place, and return how many chapters are done."""
    settings, saved, _ = unpack(checkpoint, _CHECKPOINT, 1)
    if not np.array_equal(saved["features"], state["features"]):
        raise SystemExit(f"{checkpoint} was trained on other material. Delete it.")
    for key, array in saved.items():
        state[key][:] = array
    return settings["done"]


def _cyclic_rate(chapters: float, ends: Cycles) -> float:
    cycle = bisect_right(ends, chapters)
    start = ends[cycle - 1] if cycle else 0
    return rate_at((chapters - start) / (ends[cycle] - start)) * (LATER_RATE if start else 1.0)


def _count_features(
    featurizer: Featurizer, course: Course, limit: int
) -> tuple[HashIndex, np.ndarray]:
    counter, texts = HashCounter(), course.every_text()
    for batch in batches(texts, BATCH):
        counter.add(featurizer(texts[batch])[1])
    keys, counts = counter.totals()
    kept = np.sort(np.argsort(-counts, kind="stable")[:limit])
    return HashIndex(keys[kept]), counts[kept].astype(np.float32)


def _initialise(model: RecurrentModel) -> None:
    chance = np.random.default_rng(0)
    for layer, name in params_of(model).values():
        param = layer.get_param(name)
        spread = {"E": 0.02, "W": len(param) ** -0.5, "V": len(param) ** -0.5, "b": 0.0}[name]
        param[:] = chance.normal(0, spread, param.shape)
    for block in model.layers[2:-1]:
        # Some units begin with a short memory, and some with a long one.
        keeps = block.layers[0].get_param("b").reshape(3, 2, -1)[1]
        keeps[:] = np.linspace(-0.5, 2.5, keeps.shape[1])


def _update_embeddings(
    model: RecurrentModel, sequences: Sequences, squares: np.ndarray, rate: float
) -> None:
    """AdaGrad, on the few rows that a batch has used."""
    table, gradient = model.layers[0].get_param("E"), gradient_of(model.layers[0], "E")
    rows = np.unique(sequences.features[sequences.features >= 0])
    slopes = gradient[rows]
    squares[rows] += np.vecdot(slopes, slopes) / slopes.shape[1]
    table[rows] -= slopes * (rate / np.sqrt(squares[rows]))[:, None]
    gradient[rows] = 0


def _chapters(pool: "multiprocessing.pool.Pool", numbers: range) -> Iterator[list[Batch]]:
    """Only one is prepared ahead, since `imap` would fill the memory with them."""
    waiting = pool.apply_async(_prepare, [numbers.start])
    for number in numbers:
        ready, waiting = waiting.get(), pool.apply_async(_prepare, [number + 1])
        yield ready


def _start_worker(*needs: object) -> None:
    _of_worker[:] = needs


def _prepare(number: int) -> list[Batch]:
    featurizer, course, index, counts = _of_worker
    chance, chapter = np.random.default_rng(number), []
    hidden = DROPOUT + RARE / (RARE + counts) / 2
    for lesson in course.chapter(number):
        features = index.find(featurizer(lesson.texts)[1])
        features[chance.random(features.shape) < hidden[features]] = -1
        chapter.append((lesson, Sequences(features, lesson.offsets)))
    return chapter
