"""Progress on standard error: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

LOG_SECONDS = 5


@contextmanager
def progress(title: str, total: int, *, logged: bool) -> Iterator[Callable[[str], None]]:
    """Call what this yields after each step, with a note. Off a terminal, only `logged` prints."""
    if sys.stderr.isatty():
        from rich import progress as bars
        from rich.console import Console

        columns: tuple = (
            *bars.Progress.get_default_columns(),
            bars.MofNCompleteColumn(),
            bars.TextColumn("{task.fields[note]}", markup=False),
        )
        with bars.Progress(
            *columns, console=Console(stderr=True), redirect_stdout=False, transient=True
        ) as bar:
            task = bar.add_task(title, total=total, note="")
            yield lambda note: bar.update(task, advance=1, note=note)
        return
    done, shown = 0, -float("inf")

    def advance(note: str) -> None:
        nonlocal done, shown
        done += 1
        if logged and (done == total or time.monotonic() - shown > LOG_SECONDS):
            shown = time.monotonic()
            print(f"{title}: step {done} of at most {total}, {note}", file=sys.stderr, flush=True)

    yield advance
