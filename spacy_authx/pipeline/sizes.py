"""The setting that chooses between the default model and the large one."""

from ..errors import AuthxError

SIZES = ("default", "large")


def checked_size(size: str, bert: str | None) -> str:
    if size not in SIZES:
        raise AuthxError(f"Unknown size {size!r}. Choose from {', '.join(SIZES)}.")
    if bert and size != "large":
        raise AuthxError('The setting "bert" is only for size="large".')
    return size
