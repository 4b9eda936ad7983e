"""Train BERT's adapter: changes of low rank to its matrices (LoRA; Hu et al., 2021), and a head."""

import random
from functools import partial
from pathlib import Path
from typing import Any

import torch
from threadpoolctl import ThreadpoolController

from scripts.encoders.lessons import COLUMNS, SCHEME, Course, NoteLesson, rate_at
from spacy_authx.extraction.segmenting.finder import LABELS
from spacy_authx.extraction.tagging.bert import Bert, cpu_precision, load_bert
from spacy_authx.plumbing.archives import Arrays
from spacy_authx.plumbing.progress import progress
from spacy_authx.plumbing.replacing import replacing
from spacy_authx.words.tokens import Tokens

# BERT's last four layers serve its own task, and add a third to the time.
N_LAYERS, RANK = 8, 24
RATE, TRANSITIONS_RATE = 1e-3, 3e-3
PRECISION = cpu_precision()


class _Adapted(torch.nn.Module):
    def __init__(self, frozen: torch.nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen.to(PRECISION)
        down = torch.randn(RANK, frozen.in_features) * frozen.in_features**-0.5
        self.down = torch.nn.Parameter(down * 0.6)
        self.up = torch.nn.Parameter(torch.zeros(frozen.out_features, RANK))

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        flat = rows.flatten(0, 1).to(PRECISION)
        changed = self.frozen(flat).addmm_(flat @ self.down.T, self.up.T.to(PRECISION))
        return changed.unflatten(0, rows.shape[:2])


def train_teacher(
    folder: str, courses: list[Course], n_chapters: int, checkpoint: Path
) -> tuple[dict[str, Any], Arrays]:
    """The adapter's settings and arrays, with the CRF's transitions as "T"."""
    torch.manual_seed(0)
    bert = load_bert(folder, N_LAYERS, len(COLUMNS) + len(LABELS))
    settings = {"n_layers": N_LAYERS, "checksum": bert.checksum()}
    settings |= {"columns": COLUMNS, "note_columns": LABELS}
    length = sum(course.length for course in courses)
    _make_adaptable(bert)
    params = {name: param for name, param in bert.named_parameters() if param.requires_grad}
    transitions = torch.nn.Parameter(torch.zeros(SCHEME.legal.shape))
    groups = [{"params": list(params.values())}, {"params": [transitions], "lr": TRANSITIONS_RATE}]
    optimizer = torch.optim.AdamW(groups, RATE, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    rate = partial(_rate, n_steps=n_chapters * length)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, rate)
    learned = torch.nn.ParameterList([*params.values(), transitions])
    kept = learned, optimizer, schedule
    if checkpoint.exists():
        for part, state in zip(kept, torch.load(checkpoint, weights_only=True), strict=True):
            part.load_state_dict(state)

    chapters = range(schedule.last_epoch // length, n_chapters)
    # NumPy's threads would spin on the cores that PyTorch needs.
    one_thread = ThreadpoolController().select(internal_api="openblas").limit(limits=1)
    with one_thread, progress("Training the large encoder", len(chapters), logged=True) as advance:
        for number in chapters:
            total = 0.0
            lessons = [lesson for course in courses for lesson in course.chapter(number)]
            random.Random(number).shuffle(lessons)
            for lesson in lessons:
                with torch.autocast("cpu", enabled=PRECISION is torch.bfloat16):
                    scores = bert(Tokens(lesson.texts)).float()
                is_of_notes = isinstance(lesson, NoteLesson)
                scores = scores[:, len(COLUMNS) :] if is_of_notes else scores[:, : len(COLUMNS)]
                loss, d_scores, d_transitions = lesson.gradients(
                    scores.detach().numpy(), transitions.detach().numpy()
                )
                scores.backward(torch.tensor(d_scores))
                transitions.grad = torch.tensor(d_transitions)
                torch.nn.utils.clip_grad_norm_(learned, 5.0)
                optimizer.step()
                optimizer.zero_grad()
                schedule.step()
                total += loss
            with replacing(checkpoint) as stream:
                torch.save([part.state_dict() for part in kept], stream)
            advance(f"loss {total / length:.2f}")
    adapter = {_stored_name(name): own.detach().half().numpy() for name, own in params.items()}
    return settings, adapter | {"T": transitions.detach().numpy()}


def _make_adaptable(bert: Bert) -> None:
    for name, param in bert.body.named_parameters():
        param.requires_grad = "LayerNorm" in name or "token_type" in name
    for name, layer in list(bert.body.named_modules()):
        if isinstance(layer, torch.nn.Linear):
            bert.body.set_submodule(name, _Adapted(layer))
    # Both save time: 16 bits between the layers too, and attention with a quicker gradient.
    bert.body.embeddings.register_forward_hook(lambda _, __, rows: rows.to(PRECISION))
    bert.body.set_attn_implementation("eager")


def _rate(step: int, n_steps: int) -> float:
    return rate_at(step / n_steps)


def _stored_name(name: str) -> str:
    return name.replace(".up", ".weight.up").replace(".down", ".weight.down")
