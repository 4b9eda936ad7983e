"""The commands `extract` and `parse`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ..batch import MAX_MEMORY
from ..errors import AuthxError
from ..readers.read_options import ReadOptions
from . import options as o

Inputs = Annotated[
    list[Path], Argument(metavar="INPUT...", help="Files, folders, or - for standard input.")
]
NBest = Annotated[
    int, Option(min=0, max=100, help="Add this many readings of each reference to jsonl.")
]
MinConfidence = Annotated[float, Option(min=0, max=1, help="Leave out names that are less sure.")]
Resume = Annotated[bool, Option("--resume", help="Finish a batch that was stopped. Needs -o.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
Context = Annotated[bool, Option("--context", help="Give each mention the sentence that it is in.")]


def _command(name: str, summary: str, input: Literal["auto", "references"]) -> Callable:
    """Make `extract` or `parse`. They have the same options, except that --notes is `parse`'s."""
    notes_option = Option("--notes", help="Each line is a footnote.", hidden=input == "auto")

    def command(
        inputs: Inputs,
        output: o.Output = None,
        format: o.Format = None,
        notes: Annotated[bool, notes_option] = False,
        context: Context = False,
        model: o.Model = None,
        bert: o.Bert = None,
        jobs: o.Jobs = None,
        min_confidence: MinConfidence = 0.0,
        n_best: NBest = 0,
        resume: Resume = False,
        scheduler: Scheduler = None,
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
        from ..batch.job import Job
        from ..extraction.model_files import choose_model
        from .batches import run_batch

        reading = ReadOptions(
            reader, ocr, ocr_languages, password, max_megabytes, max_pages, max_line_length
        )
        chosen_model = choose_model(model)
        if notes and input == "auto":
            raise AuthxError("`extract` finds notes by itself. --notes is for `parse`.")
        job = Job(
            chosen_model,
            input="notes" if notes else input,
            reading=reading,
            n_best=n_best,
            min_confidence=min_confidence,
            timeout=timeout,
            max_memory=max_memory,
            bert=bert,
            context=context,
        )
        run_batch(job, inputs, output, format, jobs=jobs, scheduler=scheduler, resume=resume)

    command.__name__, command.__doc__ = name, summary
    return command


extract = _command(
    "extract", "Find the references and mentions in PDF, Word, HTML, JATS and text files.", "auto"
)
parse = _command(
    "parse", "Parse text files that have one reference or note on each line.", "references"
)
