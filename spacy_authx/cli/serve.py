"""The command `serve`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..batch import MAX_MEMORY
from ..errors import AuthxError
from ..readers.read_options import ReadOptions
from . import options as o

IndexFile = Annotated[
    Path | None,
    Argument(metavar="[INDEX]", help="The index to work in. Without one, nothing is kept."),
]
Host = Annotated[str, Option(help="The address to listen on. 0.0.0.0 lets other machines in.")]
Port = Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")]
Token = Annotated[
    str | None,
    Option(envvar="SPACY_AUTHX_TOKEN", help="A secret that is needed to read or change the index."),
]
AllowHost = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="Answer to this name too, such as a proxy's or a container's."),
]
_MODULES_OF_EXTRA = ("fastapi", "python_multipart", "uvicorn")


def serve(
    index: IndexFile = None,
    host: Host = "127.0.0.1",
    port: Port = 8070,
    token: Token = None,
    allow_host: AllowHost = None,
    model: o.Model = None,
    bert: o.Bert = None,
    jobs: o.Jobs = None,
    reader: o.Reader = ReadOptions.reader,
    ocr: o.Ocr = False,
    ocr_languages: o.OcrLanguages = ReadOptions.ocr_languages,
    password: o.Password = None,
    timeout: o.Timeout = None,
    max_memory: o.MaxMemory = MAX_MEMORY,
    max_megabytes: o.MaxMegabytes = ReadOptions.max_megabytes,
    max_pages: o.MaxPages = ReadOptions.max_pages,
    max_line_length: o.MaxLineLength = ReadOptions.max_line_length,
) -> None:
    """Serve a page to work in, and an interface that GROBID's clients can use."""
    if not all(map(find_spec, _MODULES_OF_EXTRA)):
        raise AuthxError('`serve` needs an extra. Run: pip install "spacy-authx[serve]"')
    from ..batch.job import Job
    from ..extraction.model_files import choose_model
    from ..server.service import run_service

    reading = ReadOptions(
        reader, ocr, ocr_languages, password, max_megabytes, max_pages, max_line_length
    )
    chosen = choose_model(model)
    job = Job(
        chosen, "auto", reading, timeout=timeout, max_memory=max_memory, bert=bert, context=True
    )
    run_service(job, jobs, index, host=host, port=port, token=token, names=allow_host or ())
