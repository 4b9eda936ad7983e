"""Multilingual BERT with a head that scores each of our tokens. Only this module needs PyTorch."""

import os
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from transformers import AutoTokenizer, BertModel, logging

from ...errors import AuthxError
from ...plumbing.archives import Arrays
from ...words.tokens import Tokens

MAX_PIECES = 510  # in one window, without the two that frame it
BATCH = 2048  # pieces
# Of a longer word, BERT sees the first pieces and the last.
PIECES_OF_WORD = 4
# Its vocabulary lacks these.
_PLAIN = str.maketrans("“”‟‘’‚‛–—―‒−‐‑…", "\"\"\"''''-------.")

if hasattr(os, "register_at_fork"):
    # OpenMP's threads do not survive the fork of `nlp.pipe(n_process=2)`, and would be waited for.
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))


class _Window(NamedTuple):
    pieces: list[int]
    glued: list[int]  # 1 where no space comes before a piece, which BERT could not tell otherwise
    firsts: list[int]  # the first piece of each token


class Bert(torch.nn.Module):
    def __init__(self, folder: str, n_layers: int, n_scores: int) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(folder, local_files_only=True)
        self.body = BertModel.from_pretrained(
            folder,
            local_files_only=True,
            use_safetensors=True,
            add_pooling_layer=False,
            num_hidden_layers=n_layers,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.head = torch.nn.Linear(self.body.config.hidden_size, n_scores)

    def checksum(self) -> float:
        """Of some of its weights. Many models have BERT's shape, and the adapter fits only one."""
        return round(self.body.encoder.layer[0].output.dense.weight.double().sum().item(), 2)

    @torch.no_grad()
    def adapt(self, adapter: Arrays) -> None:
        """An adapter has some parameters whole, and for others a change of low rank."""
        for name, param in self.named_parameters():
            if name in adapter:
                param.copy_(torch.tensor(adapter[name]))
            elif f"{name}.up" in adapter:
                up, down = (torch.tensor(adapter[f"{name}.{own}"]) for own in ("up", "down"))
                param += up.float() @ down.float()

    def place(self) -> None:
        """Move to a GPU if there is one, and to 16 bits where those are faster."""
        if device := gpu():
            self.to(device)
        else:
            self.body.to(cpu_precision())

    @torch.inference_mode()
    def predict(self, tokens: Tokens) -> np.ndarray:
        return self(tokens).cpu().numpy()

    def forward(self, tokens: Tokens) -> torch.Tensor:
        """[tokens, scores]"""
        windows = list(self._windows(tokens))
        order = sorted(range(len(windows)), key=lambda n: -len(windows[n].pieces))
        vectors: dict[int, torch.Tensor] = {}
        while len(vectors) < len(order):
            size = BATCH // len(windows[order[len(vectors)]].pieces)
            batch = order[len(vectors) : len(vectors) + size]
            vectors |= zip(batch, self._encode([windows[n] for n in batch]), strict=True)
        return self.head(torch.cat([vectors[n] for n in range(len(windows))]).float())

    def _encode(self, windows: list[_Window]) -> tuple[torch.Tensor, ...]:
        """The first window is the longest."""
        pieces, glued, mask = inputs = np.zeros((3, len(windows), len(windows[0].pieces)), np.int64)
        for n, window in enumerate(windows):
            filled = n, slice(len(window.pieces))
            pieces[filled], glued[filled], mask[filled] = window.pieces, window.glued, 1
        pieces, glued, mask = torch.tensor(inputs, device=self.head.weight.device)
        hidden = self.body(pieces, attention_mask=mask, token_type_ids=glued).last_hidden_state
        rows = [n for n, window in enumerate(windows) for _ in window.firsts]
        chosen = hidden[rows, [first for window in windows for first in window.firsts]]
        return chosen.split([len(window.firsts) for window in windows])

    def _windows(self, tokens: Tokens) -> Iterator[_Window]:
        texts = list(_words(tokens))
        distinct = list({word for words in texts for word, _, _ in words})
        encoded = self.tokenizer(distinct or [""], add_special_tokens=False)["input_ids"]
        pieces_of = {
            word: own[:-1][: PIECES_OF_WORD - 1] + own[-1:] or [self.tokenizer.unk_token_id]
            for word, own in zip(distinct, encoded, strict=False)
        }
        opening, closing = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        for words in texts:
            pieces, glued, firsts = [opening], [0], list[int]()
            for word, is_glued, is_token in words:
                if len(pieces) + PIECES_OF_WORD > MAX_PIECES:
                    yield _Window([*pieces, closing], [*glued, 0], firsts)
                    pieces, glued, firsts = [opening], [0], []
                if is_token:
                    firsts.append(len(pieces))
                glued += [is_glued] + [0] * (len(pieces_of[word]) - 1)
                pieces += pieces_of[word]
            yield _Window([*pieces, closing], [*glued, 0], firsts)


def load_bert(folder: str, n_layers: int, n_scores: int) -> Bert:
    """Quietly: Transformers would warn of the layers that we leave out."""
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        return Bert(folder, n_layers, n_scores)
    except Exception as error:  # Each of its files has a parser with errors of its own.
        raise AuthxError(f"BERT's files in {folder} are damaged ({error}).") from error
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()


def cpu_precision() -> torch.dtype:
    """A processor without instructions for 16 bits is far slower with them."""
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def gpu() -> torch.device | None:
    return torch.accelerator.current_accelerator(check_available=True)


def _words(tokens: Tokens) -> Iterator[list[tuple[str, bool, bool]]]:
    """For each text, its tokens and its signs: (the word, no space before it, it is a token)."""
    starts, ends = (column.tolist() for column in tokens.spans())
    for n, printed in enumerate(tokens.texts):
        text = printed.translate(_PLAIN).encode(errors="replace").decode()
        own = slice(*tokens.offsets[n : n + 2])
        end_of, words, at = dict(zip(starts[own], ends[own], strict=True)), [], 0
        while at < len(text):
            end = end_of.get(at, at + 1)
            if at in end_of or not (text[at].isspace() or text[at - 1 : at] == text[at]):
                words.append((text[at:end], at > 0 and not text[at - 1].isspace(), at in end_of))
            at = end
        yield words
