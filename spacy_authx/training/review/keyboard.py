"""Keys from a terminal, one press each, or from a pipe."""

import sys

import typer


def key(choices: str) -> str:
    """Empty at the end of the input. In a pipe, a line end is no key, so it accepts nothing."""
    typer.secho(choices, dim=True)
    if sys.stdin.isatty():
        try:
            return typer.getchar().lower()
        except EOFError:
            return ""
    while (pressed := sys.stdin.read(1)).isspace():
        pass
    return pressed.lower()


def line(question: str) -> str:
    typer.echo(f"{question}: ", nl=False)
    typed = sys.stdin.readline()
    if typed.isspace() and not sys.stdin.isatty():  # That was the end of the key's line.
        typed = sys.stdin.readline()
    return typed.strip()
