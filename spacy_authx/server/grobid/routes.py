"""The endpoints. Consolidation needs a network, so its fields are ignored like unknown ones."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse
from starlette.concurrency import run_in_threadpool

from ...batch.job import release
from ...records.reference import Reference
from ..problems import problem
from ..uploads import received_form
from . import bibtex_answers, tei_answers
from .asking import strings_in, wants_bibtex, wants_raw
from .form_schemas import FILE, STRING, STRINGS, described
from .name_lists import parse_names

router = APIRouter(prefix="/api", tags=["GROBID"])

_UNSUPPORTED = (
    "annotatePDF", "citationPatentAnnotations", "processAffiliations", "processCitationPatentPDF",
    "processCitationPatentST36", "processCitationPatentTXT", "processDate",
    "processFulltextAssetDocument", "processFulltextDocument", "processFundingAcknowledgement",
    "processHeaderDocument", "processHeaderFundingDocument", "processHeaderNames",
    "referenceAnnotations",
)  # fmt: skip
_TEI, _BIBTEX = "application/xml; charset=UTF-8", "application/x-bibtex; charset=UTF-8"


@router.get("/isalive", response_class=PlainTextResponse)
async def is_alive() -> str:
    return "true"


@router.get("/version")
async def version() -> dict[str, str]:
    return {"version": release(), "revision": "spacy-authx"}


@router.get("/health")
async def health(request: Request) -> dict[str, Any]:
    """`maxActive` is the number of files that can be read at once."""
    return {"ready": True, "pool": {"maxActive": request.app.state.engine.size}}


@router.post("/processReferences", **described("input", FILE))
@router.put("/processReferences", include_in_schema=False)
async def process_references(request: Request) -> Response:
    """The references of the file in the multipart field `input`, as TEI or BibTeX."""
    async with received_form(request, "input") as (source, fields):
        outcome = await request.app.state.engine.read(source, request=request, is_bare=True)
    if outcome.failed:
        code = 413 if outcome.status == "too_large" else 500
        return problem(code, outcome.message, status=outcome.status)

    def answer() -> Response:
        references = outcome.result.references
        shown = _with_texts(references, (own.text for own in references), wants_raw(fields))
        return _list_of(request, shown, outcome.message)

    return await run_in_threadpool(answer) if outcome.n_references else _nothing()


@router.post("/processCitation", **described("citations", STRING))
@router.put("/processCitation", include_in_schema=False)
async def process_citation(request: Request) -> Response:
    """The reference in the form's field `citations`, as TEI or BibTeX."""
    [text, *_], fields = await strings_in(request, "citations")
    if not text.strip():
        return _nothing()
    references = await request.app.state.engine.parse([text])
    [reference] = _with_texts(references, [text], wants_raw(fields))
    if wants_bibtex(request):
        return Response(bibtex_answers.citation(reference), media_type=_BIBTEX)
    return Response(tei_answers.citation(reference), media_type=_TEI)


@router.post("/processCitationList", **described("citations", STRINGS))
async def process_citation_list(request: Request) -> Response:
    """A record for each of the form's fields `citations`, blank ones too, as TEI or BibTeX."""
    texts, fields = await strings_in(request, "citations")
    references = await request.app.state.engine.parse(texts)
    shown = _with_texts(references, texts, wants_raw(fields))
    return await run_in_threadpool(_list_of, request, shown)


@router.post("/processCitationNames", **described("names", STRING, ["text/plain"]))
@router.put("/processCitationNames", include_in_schema=False)
async def process_citation_names(request: Request) -> Response:
    """The names in the form's field `names`, as elements of TEI."""
    [text, *_], _ = await strings_in(request, "names")
    if not (names := await parse_names(request.app.state.engine, text)):
        return _nothing()
    return Response(tei_answers.names(names), media_type="text/plain; charset=UTF-8")


async def _refuse(request: Request) -> Response:
    raise HTTPException(
        501,
        f"spacy-authx has no {request.url.path.rpartition('/')[2]}. Of GROBID's services it has "
        "processReferences, processCitation, processCitationList and processCitationNames.",
    )


for _service in _UNSUPPORTED:
    router.add_api_route(f"/{_service}", _refuse, methods=["POST", "PUT"], include_in_schema=False)


def _with_texts(
    references: list[Reference], texts: Iterable[str], is_wanted: bool
) -> Iterable[Reference]:
    """A string comes back as it was sent, with its list's number, so that clients can find it."""
    for reference, text in zip(references, texts, strict=True):
        yield replace(reference, text=text if is_wanted else "")


def _list_of(
    request: Request, references: Iterable[Reference], warning: str | None = None
) -> Response:
    if wants_bibtex(request):
        return Response(bibtex_answers.citations(references), media_type=_BIBTEX)
    return Response(tei_answers.citations(references, warning), media_type=_TEI)


def _nothing() -> Response:
    return Response(status_code=204)
