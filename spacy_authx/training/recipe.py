"""The settings of a training run."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, TypeVar

from ..errors import AuthxError
from ..knowledge.constraints import ConstraintSettings
from ..tagging.feature_sets import FEATURE_SETS
from ..tagging.schemes import SCHEMES

Settings = TypeVar("Settings")


@dataclass(frozen=True)
class Recipe:
    # "auto" is "full" if labels mark more than authors, and else "BIO".
    scheme: str = "auto"
    # A named set, or a list of templates. "auto" is "full" with labels, and else "names".
    features: str | list[str] = "auto"
    whole_words: bool = False
    min_count: int = 2
    max_features: int = 100_000
    label_weight: float = 1.0
    ge_weight: float = 1.0
    constraints: ConstraintSettings = field(default_factory=ConstraintSettings)
    variance: float = 10.0  # of the Gaussian prior
    max_steps: int = 100
    tolerance: float = 1e-3

    def __post_init__(self) -> None:
        _require_one_of("scheme", self.scheme, ["auto", *SCHEMES])
        if isinstance(self.features, str):
            _require_one_of("features", self.features, ["auto", *FEATURE_SETS])
        if self.variance <= 0 or min(self.label_weight, self.ge_weight) < 0:
            raise AuthxError("The prior's variance must be positive, and no weight negative.")


def from_config(kind: type[Settings], section: Mapping[str, Any]) -> Settings:
    """Build nested settings from a section of a config."""
    types: dict[str, Any] = {entry.name: entry.type for entry in fields(kind)}  # type: ignore[arg-type]
    values = {}
    for name, value in section.items():
        _require_one_of("setting", name, list(types))
        values[name] = from_config(types[name], value) if is_dataclass(types[name]) else value
    return kind(**values)


def _require_one_of(what: str, value: str, choices: list[str]) -> None:
    if value not in choices:
        raise AuthxError(f"Unknown {what} {value!r}. Choose from {', '.join(choices)}.")
