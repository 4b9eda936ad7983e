"""The settings of a training run."""

from collections.abc import Mapping
from dataclasses import dataclass, field, is_dataclass
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from ..errors import AuthxError
from ..tagging.feature_sets import FEATURE_SETS
from ..tagging.schemes import SCHEMES
from .constraints import ConstraintSettings

Settings = TypeVar("Settings")


@dataclass(frozen=True)
class Recipe:
    """docs/training.md says what each setting does."""

    scheme: str = "auto"
    features: str | list[str] = "auto"
    whole_words: bool = False
    min_count: int = 2
    max_features: int = 100_000
    label_weight: float | Literal["auto"] = "auto"
    ge_weight: float | Literal["auto"] = "auto"
    match_weight: float = 0.0
    constraints: ConstraintSettings = field(default_factory=ConstraintSettings)
    self_training: int = 0
    variance: float | Literal["auto"] = "auto"
    max_steps: int = 60
    tolerance: float = 1e-3
    seed: int = 0

    def __post_init__(self) -> None:
        _require_one_of("scheme", self.scheme, ["auto", *SCHEMES])
        if isinstance(self.features, str):
            _require_one_of("features", self.features, ["auto", *FEATURE_SETS])
        if self.variance == 0 or self.max_steps == 0 or self.max_features == 0:
            raise AuthxError("The settings variance, max_steps and max_features must be above 0.")
        mass, share = self.constraints.other_mass, self.constraints.unmatched_share
        if (mass != "estimated" and mass > 1) or (share != "all" and share >= 1):
            raise AuthxError("other_mass can be at most 1, and unmatched_share must be below 1.")


def from_config(kind: type[Settings], section: Mapping[str, Any]) -> Settings:
    """Build nested settings from a section of a config, and check each against its type."""
    types: dict[str, Any] = get_type_hints(kind)
    values = {}
    for name, value in section.items():
        _require_one_of("setting", name, list(types))
        wanted = types[name]
        if isinstance(wanted, type) and is_dataclass(wanted) and isinstance(value, Mapping):
            value = from_config(wanted, value)
        elif not _fits(value, wanted):
            described = str(
                getattr(wanted, "__name__", wanted) if isinstance(wanted, type) else wanted
            )
            described = described.replace("typing.", "").replace("Literal", "")
            raise AuthxError(
                f"The setting {name} is {value!r}. It must be {described}, and not negative."
            )
        values[name] = value
    return kind(**values)


def _fits(value: Any, wanted: Any) -> bool:
    if get_origin(wanted) is Literal:
        return value in get_args(wanted)
    if get_origin(wanted) is list:
        return isinstance(value, list) and all(isinstance(entry, str) for entry in value)
    if get_args(wanted):
        return any(_fits(value, option) for option in get_args(wanted))
    if wanted in (int, float):
        return isinstance(value, int | wanted) and value >= 0
    return isinstance(value, wanted)


def _require_one_of(what: str, value: str, choices: list[str]) -> None:
    if value not in choices:
        raise AuthxError(f"Unknown {what} {value!r}. Choose from {', '.join(choices)}.")
