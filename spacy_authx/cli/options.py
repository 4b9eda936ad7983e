"""Options that several commands have."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ..export.formats import FORMATS

APP_SETTINGS: dict[str, Any] = {
    "add_completion": False,
    "no_args_is_help": True,
    "pretty_exceptions_enable": False,
    "rich_markup_mode": None,
    "context_settings": {"help_option_names": ["-h", "--help"]},
}

Output = Annotated[
    Path | None, Option("-o", "--output", help="Write here, not to standard output.")
]
Format = Annotated[
    str | None, Option(help=f"{', '.join(FORMATS)}. By default, as the extension of -o says.")
]
RankingFormat = Annotated[
    str | None, Option(help="csv, csv-comma, jsonl or table. By default, as -o says.")
]
Model = Annotated[
    str | None,
    Option(help='"large", or a trained pipeline\'s folder or package, in place of the default.'),
]
Bert = Annotated[
    str | None,
    Option(metavar="FOLDER", help="A copy of multilingual BERT, for the large model."),
]
Jobs = Annotated[int | None, Option(min=1, help="Worker processes. By default, one for each core.")]
Reader = Annotated[str, Option(help="pdfium, or the slower pdfminer.")]
Ocr = Annotated[bool, Option("--ocr", help="Read pages that have no text with Tesseract.")]
OcrLanguages = Annotated[str, Option(help="Tesseract's languages.")]
Password = Annotated[str | None, Option(envvar="SPACY_AUTHX_PASSWORD", help="For encrypted PDFs.")]
Timeout = Annotated[
    float | None,
    Option(min=0.001, help="Seconds for one file: 300, or 3600 with --ocr or the large model."),
]
MaxMemory = Annotated[float, Option(min=1, help="Megabytes for one worker.")]
MaxMegabytes = Annotated[float, Option(min=0, help="Refuse larger files.")]
MaxPages = Annotated[int, Option(min=1, help="Refuse longer PDFs.")]
MaxLineLength = Annotated[int, Option(min=1, help="Refuse text with a line of more characters.")]
