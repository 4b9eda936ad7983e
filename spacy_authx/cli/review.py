"""The command `review`."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from ..errors import AuthxError
from . import options as o

Paths = list[Path] | None


def review(
    inputs: Annotated[
        Paths,
        Argument(
            metavar="[INPUT...]",
            help="The jsonl of `extract`, papers, or text with one reference on each line.",
        ),
    ] = None,
    output: Annotated[
        Path, Option("-o", "--output", help="The answers. A second run goes on with them.")
    ] = Path("labels.jsonl"),
    papers: Annotated[Paths, Option(help="Read these as papers, even if they are text.")] = None,
    references: Annotated[Paths, Option(help="Read these as one reference on each line.")] = None,
    model: o.Model = None,
    bert: o.Bert = None,
    limit: Annotated[int | None, Option(min=1, help="Stop after this many references.")] = None,
    queue: Annotated[
        Path | None, Option(help="Ask nothing; write the queue here in Prodigy's format.")
    ] = None,
) -> None:
    """Label the references that the model is least sure of. `train --labels` takes the answers."""
    from ..extraction.extractor import Extractor
    from ..extraction.model_files import choose_model
    from ..extraction.parsing import parse
    from ..plumbing.files import STDIN
    from ..plumbing.folders import files_in
    from ..plumbing.replacing import locked, replacing, require_apart, require_no_answers
    from ..training.corpora.loading import read_paper_lists, read_reference_lists
    from ..training.review import dialogue
    from ..training.review.answers import Answers
    from ..training.review.doubts import rank
    from ..training.review.prodigy import to_task
    from ..training.review.questions import Questions

    papers, references = list(papers or ()), list(references or ())
    for path in inputs or ():
        has_pdfs = any(file.suffix.lower() == ".pdf" for file in files_in(path))
        (papers if has_pdfs else references).append(path)
    if STDIN in papers + references and not queue:
        raise AuthxError(
            "`review` reads your keys from standard input. Give the references in a file."
        )
    require_apart(output, papers + references)
    require_no_answers(queue)
    require_apart(queue, [*papers, *references, output])
    with locked(queue or output):  # Two reviews would each save over the other's answers.
        answers, tagger = Answers(output), Extractor.load(choose_model(model), bert).tagger
        lists = [texts for path in references for texts in read_reference_lists(path)]
        lists += read_paper_lists(papers)
        if not (texts := [text for listed in lists for text in listed]):
            raise AuthxError(
                "There are no references to review. Give papers, references, or the jsonl of "
                "`extract`."
            )
        answered = [task.labelled.text for task in answers.tasks]
        doubts = islice(rank(tagger, texts, answered), limit)
        if queue:
            ranked = list(doubts)
            tagged = parse(tagger, [doubt.text for doubt in ranked])
            with replacing(queue) as stream:
                stream.writelines(map(to_task, tagged, (doubt.margin for doubt in ranked)))
            summary = f"{len(ranked)} reference(s) in {queue}."
        else:
            dialogue.review(tagger, Questions(lists, doubts), answers)
            summary = f"{len(answers)} answer(s) in {output}. Train on them with `train --labels`."
    typer.echo(summary, err=True)
