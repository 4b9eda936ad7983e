"""The dialogue of `review`: show a reference, and act on a key."""

from typing import Literal

import typer

from ...errors import AuthxError
from ...extraction.normalising.inheritance import inherit
from ...extraction.parsing import parse
from ...extraction.tagging.tagger import Tagger
from ...records.labelled import LabelledText
from ...records.reference import Reference
from ..corpora.tasks import Task
from . import keyboard, prompts
from .answers import Answers
from .corrections import Correction, Entry, correct, draft_of, readings_of
from .questions import Question, Questions
from .screen import show

_KEYS = (
    "Enter or a accept   n accept names only   1-5 other reading   c correct a name\n"
    "+ add a name   m mark a stretch   t type   / split   j join with the next   r reject\n"
    "s skip   u undo   q quit"
)


def review(tagger: Tagger, questions: Questions, answers: Answers) -> None:
    while question := questions.after(answers.tasks):
        margin = "" if question.margin is None else f", margin {question.margin:.2f}"
        typer.echo(f"\nReference {len(answers) + 1}{margin}")
        match _ask(tagger, question, answers.can_undo):
            case "quit":
                return
            case "undo":
                answers.undo()
            case list() as tasks:
                _tell_what_is_lost(answers, tasks)
                answers.add(tasks)
    typer.echo("\nThere are no more references to review.")


def _tell_what_is_lost(answers: Answers, tasks: list[Task]) -> None:
    accepted = {task.labelled.text for task in answers.tasks if task.answer == "accept"}
    if any(task.labelled.text in accepted for task in tasks):
        typer.secho("Your labels for the part that was joined are gone. u undoes it.", fg="yellow")


def _ask(
    tagger: Tagger, question: Question, can_undo: bool
) -> list[Task] | Literal["quit", "undo"]:
    *earlier, reference = parse(tagger, [*question.earlier, question.text])
    # The draft comes first, so that a "ders." keeps its mark even if it stands for nobody.
    entries = [Entry(reference, Task(draft_of(tagger, Entry(reference)).labelled()))]
    inherit([*earlier, reference])
    previous = earlier[-1] if earlier else None
    following = Entry(Reference(question.following)) if question.following else None
    readings = [draft_of(tagger, Entry(own)) for own in readings_of(tagger, reference)]
    numbers = [str(number) for number in range(1, len(readings) + 1)]
    while True:
        entry = entries[-1]
        draft = draft_of(tagger, entry)
        show(draft, entry.reference.type, readings, question.following)
        match key := keyboard.key(_KEYS):
            case "\r" | "\n" | "a":
                return [Task(draft.labelled(entry.reference.type))]
            case "n":
                return [Task(draft.names_only().labelled())]
            case "s":
                return [Task(LabelledText(question.text), "ignore")]
            case "q" | "":
                return "quit"
            case "u" if len(entries) > 1:
                entries.pop()
            case "u" if can_undo:
                return "undo"
        try:
            if key in numbers:
                corrections = [Correction("reading", reading=int(key) - 1)]
            else:
                corrections = prompts.KEYS[key](draft) if key in prompts.KEYS else []
            for correction in corrections:
                entry, *others = correct(tagger, correction, entry, previous, following)
                if correction.action in ("split", "join", "reject"):
                    return _replaced(question, correction, [entry, *others])
            entries += [entry] if corrections else []
        except AuthxError as error:
            typer.secho(str(error), fg="red")


def _replaced(question: Question, correction: Correction, entries: list[Entry]) -> list[Task]:
    """None of these texts is a reference. Each names what to ask about instead."""
    texts = [question.text, question.following if correction.action == "join" else None]
    instead = () if correction.action == "reject" else [own.reference.text for own in entries]
    return [Task(LabelledText(text), "reject", instead=tuple(instead)) for text in texts if text]
