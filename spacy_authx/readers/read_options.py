"""How files are read, and the limits past which they are refused."""

from dataclasses import dataclass, field

from ..errors import AuthxError
from ..plumbing.files import MAX_MEGABYTES

PDF_LIBRARIES = ("pdfium", "pdfminer")


@dataclass(frozen=True)
class ReadOptions:
    reader: str = "pdfium"
    ocr: bool = False
    ocr_languages: str = "deu+eng"
    password: str | None = field(default=None, repr=False)
    max_megabytes: float = MAX_MEGABYTES
    max_pages: int = 10_000
    max_line_length: int = 200_000

    def __post_init__(self) -> None:
        if self.reader not in PDF_LIBRARIES:
            raise AuthxError(
                f"Unknown reader {self.reader!r}. Choose from {', '.join(PDF_LIBRARIES)}."
            )
