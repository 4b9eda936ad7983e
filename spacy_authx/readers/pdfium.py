"""Read a PDF with PDFium, in a few calls for each line and none for each character."""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from ctypes import c_double, c_int, create_string_buffer
from functools import lru_cache
from itertools import groupby, pairwise

import pypdfium2
import pypdfium2.raw as raw

from ..errors import ReadError
from .document import Style, Styled
from .layout import Fragment, Page, in_columns, is_emphatic, is_garbled, is_raised, is_visible
from .metadata import Metadata
from .read_options import ReadOptions

# U+FFFE is a hyphen at the end of a line, and no line break follows it.
_LINE = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")
_WORD = re.compile(r"\S+")
_TWO_CODE_UNITS = re.compile("[\U00010000-\U0010ffff]")
# A scanned page may still have this many characters, such as a library's stamp.
STAMP = 300
PAGES_AT_ONCE = 400
# Where the gutters of two and of three columns lie, as shares of the width of the text.
_GUTTERS = ((1 / 2,), (1 / 3, 2 / 3))
_PROBES = 6
# Prose has fewer spaces than this for each character.
MAX_SPACES = 0.2
WIDE_GAP = 2  # ems, from the start of a word's last letter to the next word
_BLANK = "\r"  # It ends a line, and is no part of one.
_DIGITS, _LETTERS = re.compile(r"[0-9]+"), re.compile(r"[^\W_]+")
_OF_NUMBERS = frozenset("0123456789,–-")
SMALL_TYPE = 0.95  # of the size of a page's text
LOWEST_LETTER = 1.0  # points
_ITALIC = 1 << 6  # among a font's flags

Piece = tuple[int, int, Fragment]  # with its start and end in the page's text


@contextmanager
def opened(content: bytes, options: ReadOptions) -> Iterator[tuple[pypdfium2.PdfDocument, str]]:
    """Yield the document, and the password that it needed."""
    try:
        document, password = _unlocked(content, options.password)
    except pypdfium2.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            remedy = "The password is wrong." if options.password else "Give its --password."
            raise ReadError("encrypted", f"The PDF is encrypted. {remedy}") from None
        if error.err_code == raw.FPDF_ERR_SECURITY:
            message = "The PDF is locked by DRM or a certificate. Get an unlocked copy."
            raise ReadError("encrypted", message) from None
        raise ReadError("unreadable", "The PDF is damaged or cut short. Fetch it again.") from None
    with closing(document):
        if len(document) > options.max_pages:
            limit = f"{options.max_pages:,}. Split it, or raise --max-pages"
            raise ReadError(
                "too_large", f"It has {len(document):,} pages, and the limit is {limit}."
            )
        yield document, password


def _unlocked(content: bytes, password: str | None) -> tuple[pypdfium2.PdfDocument, str]:
    """One password serves a whole batch, and must not shut out files that need none."""
    try:
        return pypdfium2.PdfDocument(content), ""
    except pypdfium2.PdfiumError:
        if not password:
            raise
        return pypdfium2.PdfDocument(content, password=password), password


def read_pages(document: pypdfium2.PdfDocument, content: bytes, options: ReadOptions) -> list[Page]:
    """PDFium holds all that it has parsed until a file is closed, so a book is opened anew."""
    pages = _pages_from(document, 0)
    while len(pages) < len(document):
        with opened(content, options) as (again, _):
            pages += _pages_from(again, len(pages))
    return pages


def _pages_from(document: pypdfium2.PdfDocument, first: int) -> list[Page]:
    pages = []
    for number in range(first, min(first + PAGES_AT_ONCE, len(document))):
        try:
            with closing(document[number]) as page:
                pages.append(_PageReader(page).read())
        except pypdfium2.PdfiumError:
            pages.append(Page(1, 1, is_unread=True))
    return pages


def metadata_of(document: pypdfium2.PdfDocument) -> Metadata:
    """Its dates are those of the file, and say nothing of when the paper appeared."""
    try:
        title, author = map(document.get_metadata_value, ("Title", "Author"))
    except UnicodeError:
        return Metadata()
    return Metadata(possible_titles=[title], possible_authors=[author])


def is_unread(page: pypdfium2.PdfPage, text: str) -> bool:
    """Whether the page's text is garbled, or is missing from a page that is one large picture."""
    if len(text) > STAMP:
        return is_garbled(text)
    width, height = page.get_size()
    covered = 0.0
    for number, item in enumerate(page.get_objects(max_depth=1)):
        if number > 2000 and not text.strip():
            return True  # Letters that are drawn as outlines.
        if item.type in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM):
            left, bottom, right, top = item.get_bounds()
            covered += (right - left) * (top - bottom)
    return covered > 0.4 * width * height or is_garbled(text)


@lru_cache(256)
def _has_emphatic_name(font_name: bytes) -> bool:
    return is_emphatic(font_name.decode("latin-1"))


class _PageReader:
    """Offsets are those of `text`. Places are turned so that most of the text is upright."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self.page, self.textpage = page, page.get_textpage()
        self.handle = self.textpage.raw
        # PDFium counts in UTF-16, so such a character is padded to a length of two.
        self.text = _TWO_CODE_UNITS.sub("\\g<0>\0", self.textpage.get_text_range(errors="replace"))
        self.offsets_are_indices = len(self.text) == self.textpage.count_chars()
        self.has_false_spaces = self.text.count(" ") > MAX_SPACES * len(self.text)
        # Buffers that PDFium writes its answers into.
        self.point = c_double(), c_double()
        self.matrix = raw.FS_MATRIX()
        self.font_name, self.font_flags = create_string_buffer(256), c_int()

    def read(self) -> Page:
        pieces = self._pieces()
        if beyond := [(start, end) for start, end, piece in pieces if not self._is_inside(piece)]:
            self._blank_hidden(beyond)
            pieces = self._pieces()
        if unread := is_unread(self.page, self.text):
            written = [piece for piece in pieces if not self._is_drawing(*piece[:2])]
            text = " ".join(fragment.text for _, _, fragment in written)
            if len(text) > STAMP and not is_garbled(text):
                pieces, unread = written, False
        if gutters := self._gutters([fragment for _, _, fragment in pieces]):
            pieces = [part for piece in pieces for part in self._by_column(*piece, gutters)]
        sizes = sorted(fragment.size for _, _, fragment in pieces if len(fragment.text) > 30)
        small = SMALL_TYPE * sizes[len(sizes) * 9 // 10] if sizes else 0
        fragments = [self._with_styles(*piece, small) for piece in pieces]
        if gutters:
            fragments = in_columns(fragments, gutters)
        return Page(self.width, self.height, fragments, unread)

    def _pieces(self) -> list[Piece]:
        """Find which way is up, and return the start, end and place of each upright line."""
        lines = [
            (*found.span(), *self._size_and_direction(*found.span()))
            for found in _LINE.finditer(self.text)
        ]
        lengths: Counter[tuple[int, int]] = Counter()
        for start, end, _, direction in lines:
            lengths[direction] += end - start
        upright = self.cos, self.sin = max(lengths, key=lengths.__getitem__, default=(1, 0))
        x0, y0, x1, y1 = self.page.get_bbox()  # The part of the MediaBox within the CropBox.
        across = sorted(x * self.cos + y * self.sin for x, y in ((x0, y0), (x1, y1)))
        down = sorted(x * self.sin - y * self.cos for x, y in ((x0, y0), (x1, y1)))
        self.left, self.top = across[0], down[0]
        self.width, self.height = across[1] - across[0], down[1] - down[0]
        # What runs the other way is a stamp in the margin, or the label of an axis.
        return [
            piece
            for start, end, size, direction in lines
            if direction == upright
            for piece in self._by_baseline(start, end, size)
        ]

    def _is_inside(self, fragment: Fragment) -> bool:
        return (
            0 <= fragment.left <= self.width
            and 0 <= fragment.right <= self.width
            and 0 <= fragment.baseline <= self.height
        )

    def _is_drawing(self, start: int, end: int) -> bool:
        """Some logos are made of thousands of tiny glyphs, which would pass for a broken font."""
        boxes = (self.textpage.get_charbox(self._index(offset)) for offset in (start, end - 1))
        return all(top - bottom < LOWEST_LETTER for _, bottom, _, top in boxes)

    def _blank_hidden(self, lines: list[tuple[int, int]]) -> None:
        """Take out what lies beyond the page, such as the other half of a spread that was cut."""
        characters = list(self.text)
        for start, end in lines:
            size = self._size_and_direction(start, end)[0]
            for first, last in self._stretches(start, end, size):
                if not is_visible(self._fragment(first, last, size)[0], self.width, self.height):
                    characters[first:last] = _BLANK * (last - first)
        self.text = "".join(characters)

    def _stretches(self, start: int, end: int, size: float) -> Iterator[tuple[int, int]]:
        """A line's runs of words, without wide gaps. One that runs over the edge stays whole."""
        for word, following in pairwise(_WORD.finditer(self.text, start, end)):
            gap = self._origin(following.start())[0] - self._origin(word.end() - 1)[0]
            if abs(gap) > WIDE_GAP * size:
                yield start, word.end()
                start = following.start()
        yield start, end

    def _index(self, offset: int) -> int:
        if self.offsets_are_indices:
            return offset
        return raw.FPDFText_GetCharIndexFromTextIndex(self.handle, offset)

    def _size_and_direction(self, start: int, end: int) -> tuple[float, tuple[int, int]]:
        """The size and direction of a line's middle. A number there may be raised."""
        middle, matrix = (start + end) // 2, self.matrix
        while self.text[middle].isspace() or (
            middle > start + 4 and self.text[middle] in _OF_NUMBERS
        ):
            middle -= 1
        index = self._index(middle)
        raw.FPDFText_GetMatrix(self.handle, index, matrix)
        size = raw.FPDFText_GetFontSize(self.handle, index)
        a, b = matrix.a * size, matrix.b * size
        direction = (1 if a >= 0 else -1, 0) if abs(a) >= abs(b) else (0, 1 if b > 0 else -1)
        size = abs(size) * math.hypot(matrix.c, matrix.d)
        return size if 1.5 < size < 500 else 10.0, direction

    def _origin(self, offset: int) -> tuple[float, float]:
        x, y = self.point
        raw.FPDFText_GetCharOrigin(self.handle, self._index(offset), x, y)
        across = x.value * self.cos + y.value * self.sin
        return across - self.left, x.value * self.sin - y.value * self.cos - self.top

    def _fragment(self, start: int, end: int, size: float) -> tuple[Fragment, float]:
        """The fragment, and how far its baseline drops from its first character to its last."""
        (left, first), (right, last) = self._origin(start), self._origin(end - 1)
        text = self._printed(start, end, size)
        return Fragment(text, left, right + size / 2, max(first, last), size), last - first

    def _printed(self, start: int, end: int, size: float) -> str:
        text = self.text[start:end]
        if self.has_false_spaces:
            text = re.sub(
                " ", lambda at: " " if self._is_wide(start + at.start(), size) else "", text
            )
        return text.replace("\ufffe", "-").replace("\0", "")

    def _with_styles(self, start: int, end: int, fragment: Fragment, small: float) -> Fragment:
        """Fonts cost a call for each word, so only type below the size `small` is asked."""
        found = list(self._raised(start, end, fragment))
        if fragment.size < small:
            found += self._emphasised(start, end)
        if not found:
            return fragment

        def placed(offset: int) -> int:
            is_unchanged = len(fragment.text) == end - start
            return (
                offset - start if is_unchanged else len(self._printed(start, offset, fragment.size))
            )

        return fragment._replace(styled=[(placed(a), placed(b), style) for a, b, style in found])

    def _raised(self, start: int, end: int, fragment: Fragment) -> Iterator[Styled]:
        """Digits above the baseline, in smaller type. They may be glued to others."""

        def is_up(offset: int) -> bool:
            return is_raised(self._origin(offset)[1], fragment.baseline, fragment.size)

        for digits in _DIGITS.finditer(self.text, start, end):
            first, stop = digits.span()
            if is_up(stop - 1) or (first == start and is_up(first)):
                raised = list(filter(is_up, range(first, stop)))
                size, _ = self._size_and_direction(raised[0], raised[0] + 1)
                if size < SMALL_TYPE * fragment.size:
                    yield raised[0], raised[-1] + 1, Style.RAISED

    def _emphasised(self, start: int, end: int) -> Iterator[Styled]:
        for is_emphasised, run in groupby(_LETTERS.finditer(self.text, start, end), self._emphasis):
            if is_emphasised:
                words = list(run)
                yield words[0].start(), words[-1].end(), Style.EMPHASISED

    def _emphasis(self, word: re.Match[str]) -> bool:
        name, flags = self.font_name, self.font_flags
        size = raw.FPDFText_GetFontInfo(self.handle, self._index(word.start()), name, 256, flags)
        return size > 0 and (bool(flags.value & _ITALIC) or _has_emphatic_name(name.value))

    def _is_wide(self, space: int, size: float) -> bool:
        """Some typesetters put a space of no width wherever a word could have been broken."""
        is_printed = not raw.FPDFText_IsGenerated(self.handle, self._index(space))
        return (
            not is_printed or abs(self._origin(space + 1)[0] - self._origin(space)[0]) > 0.08 * size
        )

    def _by_baseline(self, start: int, end: int, size: float) -> Iterator[Piece]:
        """Take apart lines that PDFium has run together."""
        while True:
            fragment, drop = self._fragment(start, end, size)
            words = list(_WORD.finditer(self.text, start, end)) if abs(drop) > 0.5 * size else []
            top = fragment.baseline - max(drop, 0)
            cut = bisect_left(
                words, True, key=lambda word: abs(self._origin(word.start())[1] - top) > 0.8 * size
            )
            if cut > 1 and self._begins_line(words[cut - 1], words[cut - 2], top + 0.4 * size):
                cut -= 1
            if not 0 < cut < len(words):
                yield start, end, fragment
                return
            yield start, words[cut - 1].end(), self._fragment(start, words[cut - 1].end(), size)[0]
            start = words[cut].start()

    def _begins_line(self, word: re.Match[str], before: re.Match[str], below: float) -> bool:
        """The raised number of a note is nearer to the line above than the rest of its line."""
        across, down = self._origin(word.start())
        return down > below and across < self._origin(before.end() - 1)[0]

    def _gutters(self, fragments: list[Fragment]) -> list[float]:
        """Where nearly all wide lines have a gap: the page was drawn row by row across columns."""
        if len(fragments) < _PROBES:
            return []
        left = min(fragment.left for fragment in fragments)
        width = max(fragment.right for fragment in fragments) - left
        wide = [f for f in fragments if f.right - f.left > 0.7 * width and len(f.text) > 50]
        if len(wide) < max(_PROBES, len(fragments) / 3):
            return []
        probes = wide[len(wide) // (2 * _PROBES) :: len(wide) // _PROBES]
        for shares in _GUTTERS:
            gutters = [self._gap_near(left + width * share, probes) for share in shares]
            if all(gutters):
                return gutters
        return []

    def _gap_near(self, middle: float, probes: list[Fragment]) -> float:
        """Ragged columns leave their gutter a little off the middle. 0 if there is none."""
        for shift in (0, -1, 1, 2):
            x, hits = middle + shift * probes[0].size, 0
            for probe in probes:
                across, down = x + self.left, probe.baseline - probe.size / 4 + self.top
                place = across * self.cos + down * self.sin, across * self.sin - down * self.cos
                hits += raw.FPDFText_GetCharIndexAtPos(self.handle, *place, probe.size, 2.0) >= 0
                if hits > 1:
                    break
            else:
                return x
        return 0.0

    def _by_column(
        self, start: int, end: int, whole: Fragment, gutters: list[float]
    ) -> Iterator[Piece]:
        for word, following in pairwise(_WORD.finditer(self.text, start, end)):
            before, after = self._origin(word.end() - 1)[0], self._origin(following.start())[0]
            if after - before > 1.4 * whole.size and any(before < x < after for x in gutters):
                yield start, word.end(), self._fragment(start, word.end(), whole.size)[0]
                start = following.start()
        yield start, end, self._fragment(start, end, whole.size)[0]
