"""The citation index, as Python calls it and as the command line does."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TypeAlias, cast

from .batch.job import Job
from .errors import AuthxError
from .export.index_formats import index_outputs, write_index
from .extraction.model_files import choose_model
from .index.adding import Added, add_files, add_results
from .index.linking import authority as authorities
from .index.linking import catalogue as catalogues
from .index.matching.model import packaged_model
from .index.person_counts import persons_in
from .index.rows import CitingPaper, Member, Person, Work
from .index.store import decisions, removing
from .index.store.annotated import Links, members_of, results_in
from .index.store.changes import Changes
from .index.store.clusters import settle
from .index.store.database import reading, writing
from .index.store.ids import resolve
from .index.work_counts import works_and_papers
from .plumbing.plain_text import printable
from .plumbing.replacing import real_path, replacing, require_apart
from .readers.read_options import ReadOptions
from .records.result import Result

if TYPE_CHECKING:
    from spacy.tokens import Doc

Paths: TypeAlias = str | PathLike | Iterable[str | PathLike]
Addable: TypeAlias = "str | PathLike | Result | Doc"


class Index:
    """A citation index in one SQLite file, which each call opens and closes again."""

    def __init__(self, path: str | PathLike) -> None:
        self.path = Path(path)

    def __repr__(self) -> str:
        return f"Index({str(self.path)!r})"

    def add(
        self,
        *inputs: "Addable | Iterable[Addable]",
        model: str | PathLike | None = None,
        jobs: int | None = None,
        **options: Any,
    ) -> Added:
        """Files, folders, saved results, `Result`s or `Doc`s. The options are those of `read`."""
        added, paths = Added(), list[Path]()

        def results() -> Iterator[Result]:
            for number, item in enumerate(_flat(inputs), 1):
                if isinstance(item, str | PathLike):
                    paths.append(Path(item))
                else:
                    yield item if isinstance(item, Result) else _result_of(item, number)

        job = Job(choose_model(model), reading=ReadOptions(**options), context=True)
        add_results(self.path, results(), added)
        if paths:
            add_files(self.path, paths, job, jobs, added)
        return added

    def remove(self, *sources: Paths) -> list[str]:
        """By source, by folder, or by a file's name if that is unique. Returns what has gone."""
        with writing(self.path) as database:
            return removing.remove(Changes(database, packaged_model()), map(fspath, _flat(sources)))

    def link(
        self, catalogue: Paths = (), authority: Paths = (), *, min_confidence: float | None = None
    ) -> tuple[int, int]:
        """Returns how many works have a record, and how many persons an id."""
        from .names.sources.catalogues import read_catalogue
        from .names.sources.gnd import read_authority

        catalogue_files = list(map(Path, _flat([catalogue])))
        authority_files = list(map(Path, _flat([authority])))
        if not catalogue_files and not authority_files:
            raise AuthxError("Name a --catalogue or an --authority to link to.")
        if min_confidence is not None and not 0.5 <= min_confidence < 1:
            raise AuthxError("The least confidence must be 0.5 or more, and below 1.")
        least = {} if min_confidence is None else {"min_confidence": min_confidence}
        with writing(self.path) as database:
            changes = Changes(database, packaged_model())
            settle(changes)
            for file in catalogue_files:
                catalogues.link_catalogue(changes, read_catalogue(file), _origin(file), **least)
            for file in authority_files:
                facts = read_authority(file)
                authorities.link_authority(database, facts, _origin(file), changes.model, **least)
            links = Links(database)
            return len(links.records), len(links.persons)

    def merge(self, *ids: str | Iterable[str]) -> str:
        """Make one of several works, or of several persons. Returns its id."""
        with writing(self.path) as database:
            return decisions.merge(Changes(database, packaged_model()), list(_flat(ids)))

    def split(self, *ids: str | Iterable[str]) -> list[str]:
        """Part a work or a person, or keep several apart. Returns the ids of the parts."""
        with writing(self.path) as database:
            return decisions.split(Changes(database, packaged_model()), list(_flat(ids)))

    def works(self, top: int | None = None) -> list[Work]:
        with reading(self.path) as database:
            works, _ = works_and_papers(database, Links(database), top)
            return works

    def persons(self, top: int | None = None) -> list[Person]:
        with reading(self.path) as database:
            return persons_in(database, Links(database))[:top]

    def papers(self, top: int | None = None) -> list[CitingPaper]:
        with reading(self.path) as database:
            # The cited works need no fields here, and `top=1` saves working them out.
            _, papers = works_and_papers(database, Links(database), top=1)
            return papers[:top]

    def show(self, id: str) -> list[Member]:
        """The references to a work, or those that name a person."""
        with reading(self.path) as database:
            return list(members_of(database, resolve(database, id)))

    def results(self) -> Iterator[Result]:
        """Each paper, with the ids and links of its references and names."""
        with reading(self.path) as database:
            yield from results_in(database)

    def export(
        self,
        path: str | PathLike | BinaryIO,
        format: str | None = None,
        *,
        network: str | None = None,
        min_weight: int = 1,
        top: int | None = None,
    ) -> None:
        """To a file, in a format or in that of its extension, or to a binary stream."""
        file = Path(path) if isinstance(path, str | PathLike) else None
        outputs = index_outputs(format, file, network)
        with reading(self.path) as database, ExitStack() as files:
            streams = {}
            for name, own in outputs:
                require_apart(own, [self.path])
                streams[name] = files.enter_context(replacing(own)) if own else cast(BinaryIO, path)
            write_index(database, streams, network=network, min_weight=min_weight, top=top)


def _flat(arguments: Iterable[Any]) -> Iterator[Any]:
    """Each argument is one thing, or many. A Doc is one, though it has many tokens."""
    for argument in arguments:
        is_one = isinstance(argument, str | bytes) or hasattr(argument, "vocab")
        if is_one or not isinstance(argument, Iterable):
            yield argument
        else:
            yield from argument


def _result_of(doc: Any, number: int) -> Result:
    if not hasattr(doc, "user_data"):
        raise AuthxError(f"Expected a path, a Result or a Doc, not {type(doc).__name__}.")
    from .api import result_of

    return result_of(doc, f"doc {number}")


def _origin(file: Path) -> str:
    """The name under which a file's links are stored, so that linking it again replaces them."""
    return printable(str(real_path(file)))
