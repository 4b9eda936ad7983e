"""Read a page from its picture, with Tesseract."""

import os
import shutil
import subprocess
from statistics import median
from xml.etree import ElementTree

import pypdfium2

from ..errors import AuthxError, ReadError
from .layout import Fragment, Page

DPI = 300
MAX_PIXELS = 5000  # along the longer side
_LINES = ("ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat")


def require_tesseract(languages: str) -> None:
    remedy = (
        "On Debian or Ubuntu: apt install tesseract-ocr tesseract-ocr-deu. On Windows, add the "
        "folder that its installer made to the PATH."
    )
    if not shutil.which("tesseract"):
        raise AuthxError(f"OCR needs the program tesseract, which is not on the PATH. {remedy}")
    done = subprocess.run(["tesseract", "--list-langs"], capture_output=True)
    listed = done.stdout.decode(errors="replace")
    if missing := set(languages.split("+")) - set(listed.split()):
        raise AuthxError(
            f"Tesseract lacks the language {', '.join(sorted(missing))}. Install it, or choose "
            f"others with --ocr-languages. {remedy}"
        )


def read_page(page: pypdfium2.PdfPage, languages: str) -> Page:
    width, height = page.get_size()
    scale = min(DPI / 72, MAX_PIXELS / max(width, height))
    pixels = page.render(scale=scale, grayscale=True).to_numpy()
    done = subprocess.run(
        ["tesseract", "-", "-", "-l", languages, "--dpi", str(round(scale * 72)), "hocr"],
        input=b"P5 %d %d 255\n" % (pixels.shape[1], pixels.shape[0]) + pixels.tobytes(),
        capture_output=True,
        env={**os.environ, "OMP_THREAD_LIMIT": "1"},  # Workers already fill the cores.
    )
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip()[-200:]
        raise ReadError("unreadable", f"Tesseract failed ({cause}). Check its installation.")
    fragments = []
    for block in ElementTree.fromstring(done.stdout).iterfind(".//*[@class='ocr_par']"):
        lines = [_fragment(line, scale) for line in block if line.get("class") in _LINES]
        # Sizes are guessed from the letters of each line, so those of a paragraph are evened out.
        fragments += [line._replace(size=median(one.size for one in lines)) for line in lines]
    return Page(width, height, fragments)


def _fragment(line: ElementTree.Element, scale: float) -> Fragment:
    facts = {name: numbers for name, *numbers in map(str.split, line.attrib["title"].split(";"))}
    left, top, right, bottom = map(float, facts["bbox"])
    baseline = bottom + float(facts.get("baseline", [0, 0])[1])
    size = float(facts.get("x_size", [bottom - top])[0])
    text = " ".join("".join(line.itertext()).split())
    return Fragment(text, left / scale, right / scale, baseline / scale, size / scale)
