"""The file of a user's answers. Each is on disk before the next question is asked."""

import io
from pathlib import Path

from ...plumbing.plain_text import read_text
from ...plumbing.replacing import replacing
from ..corpora.tasks import Task, read_tasks

Line = tuple[Task, bytes]


class Answers:
    def __init__(self, path: Path) -> None:
        self.path = path
        lines = io.StringIO(read_text(path) if path.exists() else "", newline=None)
        # Earlier lines stay as they were written, with any keys that we do not know.
        earlier = [f"{line.rstrip()}\n".encode() for line in lines if line.strip()]
        tasks = read_tasks(path) if earlier else []
        self._lines = list(zip(tasks, earlier, strict=True))
        self._steps: list[list[Line]] = []

    def __len__(self) -> int:
        return len(self._standing())

    @property
    def tasks(self) -> list[Task]:
        return [task for task, _ in self._standing()]

    @property
    def can_undo(self) -> bool:
        return bool(self._steps)

    def add(self, tasks: list[Task]) -> None:
        self._steps.append([(task, task.to_line()) for task in tasks])
        self._save()

    def undo(self) -> None:
        self._steps.pop()
        self._save()

    def _standing(self) -> list[Line]:
        """A text that is answered again, or joined to another, loses its earlier labels."""
        lines = [*self._lines, *(line for step in self._steps for line in step)]
        last = {task.labelled.text: task for step in self._steps for task, _ in step}
        return [
            (task, line)
            for task, line in lines
            if task.instead or last.get(task.labelled.text, task) is task
        ]

    def _save(self) -> None:
        """People give a few thousand answers at most, so the whole file is replaced each time."""
        with replacing(self.path, keeps_answers=True) as stream:
            stream.writelines(line for _, line in self._standing())
