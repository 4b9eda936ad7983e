"""Parse a bare list of names with a model that knows only references."""

from ...records.reference import Name
from ..engine import Engine

# Alone, "Max Weber" may as well be a title. Before this, it can only be the author.
_REST_OF_A_REFERENCE = " (2001) A theory of things. Nature 12, 34-56."


async def parse_names(engine: Engine, text: str) -> list[Name]:
    """In the order in which they are printed, whatever their roles."""
    [reference] = await engine.parse([" ".join(text.split()) + _REST_OF_A_REFERENCE])
    end = len(reference.text) - len(_REST_OF_A_REFERENCE)
    printed = {name.span: name for name in reference.all_names() if name.span}
    return [printed[span] for span in sorted(printed) if span[1] <= end]
