"""Put papers in and take them out, and note what has to be clustered again."""

import json
import zlib
from collections import Counter
from dataclasses import dataclass, field, replace
from hashlib import blake2b

from ...plumbing.json_text import json_bytes
from ...plumbing.plain_text import printable
from ...plumbing.sketches import sketch_of
from ...records.jsonl import from_line, from_record, head_of_line, paper_record, to_json, to_line
from ...records.reference import Name, Reference
from ...records.result import Result
from ..matching.model import IndexModel
from ..persons.signatures import block_of
from ..works.blocking import keyed
from ..works.forms import Form, digest, form_of
from .database import Database, column, set_setting, setting

CHUNK = 20_000  # references, which are written together


@dataclass
class Stale:
    """What has gained or lost a member since the last clustering."""

    forms: set[int] = field(default_factory=set)
    works: set[int] = field(default_factory=set)
    blocks: set[int] = field(default_factory=set)
    papers: bool = False  # Which files are copies, or what is known of a paper, may have changed.


class Changes:
    """The writes of one transaction. End them with `clusters.settle`."""

    def __init__(self, database: Database, model: IndexModel) -> None:
        self.database, self.model, self.stale = database, model, Stale()
        self._last_file = _last_id(database, "file", "SELECT max(id) FROM files")
        # A rejected reference keeps its id, for an undo.
        lasts = "SELECT max(id) FROM refs UNION SELECT max(ref) FROM corrections"
        self._last_ref = _last_id(database, "ref", lasts)
        [self._last_name] = column(database, "SELECT coalesce(max(id), 0) FROM names")
        self._rows: dict[str, list[tuple]] = {table: [] for table in _INSERTS}
        self._forms: dict[int, Form] = {}

    def add(self, result: Result) -> bool:
        """Returns whether its content is new. If not, only its source is noted."""
        own_digest = digest_of(result)
        if self.add_source(own_digest, result.source):
            return False
        texts = "\n".join(reference.text for reference in result.references)
        stated = result.paper and json_bytes(paper_record(result.paper))
        sketch = result.sketch and printable(result.sketch)
        row = own_digest, len(result.references), bool(result.sha256), sketch
        file = self._last_file = self._last_file + 1
        self.database.execute(
            "INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, NULL, NULL)",
            (file, *row, sketch_of(texts), stated),
        )
        pack_result(self.database, file, result)
        self.stale.papers = True
        self.add_source(own_digest, result.source)
        mentions = Counter(mention.reference for mention in result.mentions)
        for n, reference in enumerate(result.references):
            self.put(file, n + 1, reference, mentions[n])
        return True

    def add_source(self, content_digest: str, source: str) -> bool:
        """Note another name of content that the index has. False if it has no such content."""
        files = column(self.database, "SELECT id FROM files WHERE digest = ?", content_digest)
        rows = [(file, printable(source)) for file in files]
        self.database.executemany("INSERT OR IGNORE INTO sources VALUES (?, ?)", rows)
        return bool(files)

    def put(
        self, file: int, position: int, reference: Reference, mentions: int = 0, ref: int = 0
    ) -> None:
        """It is written by `flush`. It may take the id of a `ref` that has been deleted."""
        ref = ref or self.new_ref()
        self._rows["refs"].append((ref, file, position, mentions, self._form_id(reference)))
        self._rows["records"].append((ref, encode_record(reference)))
        for role, (_, names) in enumerate(reference.roles()):
            namesakes: dict[int, int] = {}
            for name in names:
                self._last_name += 1
                block = block_of(name)
                namesake = namesakes[block] = namesakes.get(block, -1) + 1
                parts = name.family, name.given, name.suffix, None if name.family else name.literal
                spelled = [printable(part) if part else "" for part in parts]
                self._rows["names"].append((self._last_name, ref, role, namesake, *spelled, block))
                if name.gnd or name.orcid:
                    self._rows["name_links"].append((self._last_name, *_link_in(name)))
        if len(self._rows["refs"]) >= CHUNK:
            self.flush()

    def new_ref(self) -> int:
        self._last_ref += 1
        return self._last_ref

    def recompute_form(self, ref: int, reference: Reference) -> None:
        """Give a stored reference the form, and its names the blocks, that they would get now."""
        database = self.database
        database.execute("UPDATE refs SET form = ? WHERE id = ?", (self._form_id(reference), ref))
        names = column(database, "SELECT id FROM names WHERE ref = ? ORDER BY id", ref)
        blocks = zip(map(block_of, reference.all_names()), names, strict=True)
        database.executemany("UPDATE names SET block = ? WHERE id = ?", blocks)
        if len(self._forms) >= CHUNK:
            self.flush()

    def _form_id(self, reference: Reference) -> int:
        form = form_of(reference)
        number = digest(form)
        self._forms[number] = form
        self.stale.forms.add(number)
        return number

    def flush(self) -> None:
        set_setting(self.database, "last file", self._last_file)
        set_setting(self.database, "last ref", self._last_ref)
        for name, waiting in self._rows.items():
            self.database.executemany(_INSERTS[name], waiting)
            waiting.clear()
        if not self._forms:
            return
        ids = sorted(self._forms)
        forms = [self._forms.pop(number) for number in ids]
        ranks, keys = keyed(forms, self.model)
        rows = zip(ids, ranks.tolist(), ids, map(bytes, keys), forms, strict=True)
        self.database.executemany("INSERT OR IGNORE INTO forms VALUES (?, ?, ?, ?, ?)", rows)

    def drop_file(self, file: int) -> None:
        self.touch("SELECT id FROM refs WHERE file = ?", file)
        self.database.execute("DELETE FROM files WHERE id = ?", (file,))
        self.stale.papers = True

    def drop_ref(self, ref: int) -> None:
        self.touch_ref(ref)
        self.database.execute("DELETE FROM refs WHERE id = ?", (ref,))

    def touch_ref(self, ref: int) -> None:
        self.touch("SELECT ?", ref)

    def touch(self, refs: str, *parameters: object) -> None:
        """Mark as stale the forms, works and blocks of the references that this query selects."""
        for stale, query in (
            (self.stale.forms, f"SELECT form FROM refs WHERE id IN ({refs})"),
            (self.stale.works, f"SELECT work FROM refs WHERE id IN ({refs})"),
            (self.stale.blocks, f"SELECT block FROM names WHERE ref IN ({refs})"),
        ):
            stale.update(column(self.database, query, *parameters))


def _last_id(database: Database, name: str, highest: str) -> int:
    """No id is given twice: one that a user or a browser still holds must not name another."""
    stored = [last or 0 for last in column(database, highest)]
    return max(setting(database, f"last {name}", 0), *stored)


_INSERTS = {
    "refs": "INSERT INTO refs VALUES (?, ?, ?, ?, ?, 0, 0, NULL)",
    "records": "INSERT INTO records VALUES (?, ?)",
    "names": "INSERT INTO names VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0, NULL)",
    "name_links": "INSERT INTO name_links VALUES (?, ?, ?, ?, ?, ?)",
}


def _link_in(name: Name) -> tuple:
    """The ids that a name came with. They have a confidence if an index has given them."""
    ids = (own and printable(own) for own in (name.gnd, name.orcid))
    return "", name.link_confidence is None, *ids, name.link_confidence or 1.0


def encode_record(reference: Reference) -> bytes:
    return to_json(reference).encode()


def decode_record(content: bytes | str) -> Reference:
    return from_record(json.loads(content))


def pack_result(database: Database, file: int, result: Result) -> None:
    line = to_line(replace(result, references=[Reference("")] * len(result.references)))
    database.execute("REPLACE INTO results VALUES (?, ?)", (file, zlib.compress(line, 1)))


def unpack_result(database: Database, file: int) -> Result:
    """Its references are blank."""
    return from_line(_line(database, file))


def head_of_result(database: Database, file: int) -> Result:
    return head_of_line(_line(database, file))


def _line(database: Database, file: int) -> bytes:
    return zlib.decompress(*column(database, "SELECT line FROM results WHERE file = ?", file))


def digest_of(result: Result) -> str:
    """Without a checksum the source alone will not do: each saved Doc may be called "doc 1"."""
    if result.sha256:
        return printable(result.sha256)
    cited = (
        (reference.text, reference.title, [name.inverted() for name in reference.all_names()])
        for reference in result.references
    )
    return blake2b(ascii((result.source, *cited)).encode(), digest_size=16).hexdigest()
