"""The knowledge base: a lexicon, with the names that it was made from."""

import heapq
import io
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..errors import AuthxError, ReadError
from ..plumbing.archives import pack, unpack
from ..plumbing.files import head_of, naming, opened
from ..plumbing.folders import files_in
from .lexicon import Lexicon
from .sources.counted_names import CountedName, read_source
from .sources.syntaxes import EMPTY, SUFFIXES, SourceOptions

CONTENT, VERSION = "knowledge base", 1
HEADER = "family\tgiven\tcount\n"


@dataclass
class KnowledgeBase:
    lexicon: Lexicon
    # The compressed rows of the TSV, unpacked only on demand. None if it holds only hashes.
    table: bytes | None
    size: int

    @classmethod
    def build(
        cls,
        sources: Sequence[Path],
        options: SourceOptions | None = None,
        max_names: int | None = None,
    ) -> "KnowledgeBase":
        """Merge the sources. With `max_names`, keep the most frequent."""
        counts: Counter[str] = Counter()
        for file in (file for source in sources for file in files_in(source, SUFFIXES)):
            for family, given, count in _read(file, options or SourceOptions()):
                counts[f"{family}\t{given}"] += count
        if not counts:
            raise AuthxError(
                f"No names were found in {', '.join(map(str, sources))}. Give a list with the "
                'columns "family" and "given", a catalogue, a bibliography, or persons of the GND.'
            )
        # A checksum breaks ties, so that trimming favours no part of the alphabet.
        kept = (
            heapq.nlargest(max_names, counts, lambda n: (counts[n], zlib.crc32(n.encode()), n))
            if max_names
            else counts
        )
        rows = "".join(f"{name}\t{counts[name]}\n" for name in sorted(kept))
        return cls(Lexicon.build(_parsed(rows)), zlib.compress(rows.encode(), 1), len(kept))

    def rows(self) -> str:
        if self.table is None:
            raise AuthxError(
                "This knowledge base holds only hashes. Build it again without --no-strings."
            )
        return zlib.decompress(self.table).decode()

    def __iter__(self) -> Iterator[CountedName]:
        return _parsed(self.rows())

    def to_bytes(self) -> bytes:
        table = {} if self.table is None else {"table": np.frombuffer(self.table, np.uint8)}
        return pack(CONTENT, VERSION, {"size": self.size}, self.lexicon.arrays() | table)

    @classmethod
    def load(cls, source: bytes | Path) -> "KnowledgeBase":
        settings, arrays, _ = unpack(source, CONTENT, VERSION)
        table = arrays["table"].tobytes() if "table" in arrays else None
        return cls(Lexicon.from_arrays(arrays), table, settings["size"])


def load_lexicon(sources: str | Path | Sequence[str | Path]) -> Lexicon:
    """From built knowledge bases, name sources, or the word "packaged"."""
    paths = [Path(source) for source in ([sources] if isinstance(sources, str | Path) else sources)]
    if paths == [Path("packaged")] and not paths[0].exists():
        return Lexicon.packaged()
    if len(paths) == 1 and paths[0].is_file():
        with naming(paths[0]), opened(paths[0]) as stream:
            if _is_built(head_of(stream)):
                return KnowledgeBase.load(paths[0]).lexicon
    return KnowledgeBase.build(paths).lexicon


def _is_built(head: bytes) -> bool:
    return head.startswith(b"PK") and b"header.json" in head[:64]


def _read(file: Path, options: SourceOptions) -> Iterator[CountedName]:
    with naming(file), opened(file) as stream:
        head = head_of(stream)
        if _is_built(head):
            yield from KnowledgeBase.load(stream.read())
        elif head.strip():
            yield from read_source(stream, head, file, options)
        elif not stream.read().strip():
            raise ReadError("unreadable", EMPTY)


def _parsed(rows: str) -> Iterator[CountedName]:
    for row in io.StringIO(rows):
        family, given, count = row.split("\t")
        yield family, given, int(count)
