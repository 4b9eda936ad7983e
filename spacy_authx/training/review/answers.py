"""The file of a user's answers. Each is on disk before the next question is asked."""

from pathlib import Path

from ...plumbing.plain_text import read_text
from ...plumbing.replacing import replacing
from ..corpora.tasks import Task, read_tasks


class Answers:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._earlier = read_text(path).encode() if path.exists() else b""
        self.answered = [task.labelled.text for task in read_tasks(path)] if self._earlier else []
        self._new: list[Task] = []

    def __len__(self) -> int:
        return len(self.answered) + len(self._new)

    def add(self, task: Task) -> None:
        self._new.append(task)
        self._save()

    def undo(self) -> None:
        self._new.pop()
        self._save()

    def _save(self) -> None:
        """People give a few thousand answers at most, so the whole file is replaced each time."""
        with replacing(self.path, keeps_answers=True) as stream:
            stream.write(self._earlier.rstrip() + b"\n" if self.answered else b"")
            stream.writelines(task.to_line() for task in self._new)
