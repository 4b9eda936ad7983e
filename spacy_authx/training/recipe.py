"""The settings of a training run. docs/training.md says what each does."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from ..errors import AuthxError
from ..extraction.tagging.named_schemes import SCHEMES
from ..features.feature_sets import FEATURE_SETS

Count = Annotated[int, Meta(ge=0)]
Size = Annotated[int, Meta(gt=0)]
Weight = Annotated[float, Meta(ge=0)]
Auto = Literal["auto"]


class ConstraintSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    key: Literal["occurrence", "word", "context"] = "occurrence"
    matches: Literal["clean", "all"] = "clean"
    abstain: bool = True
    other_mass: Annotated[float, Meta(ge=0, le=1)] | Literal["estimated"] = 1.0
    unmatched_share: Annotated[float, Meta(ge=0, lt=1)] | Literal["all"] = "all"


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    scheme: str = "auto"
    features: str | Annotated[list[str], Meta(min_length=1)] = "auto"
    whole_words: bool = False
    sequence: Literal["reference", "section"] = "reference"
    min_count: Count = 2
    max_features: Size = 100_000
    label_weight: Weight | Auto = "auto"
    ge_weight: Weight | Auto = "auto"
    match_weight: Weight = 0.0
    constraints: ConstraintSettings = ConstraintSettings()
    self_training: Count = 0
    variance: Annotated[float, Meta(gt=0)] | Auto = "auto"
    max_steps: Size = 60
    tolerance: Weight = 1e-3
    seed: Count = 0

    def __post_init__(self) -> None:
        _require_one_of("scheme", self.scheme, ["auto", *SCHEMES])
        if isinstance(self.features, str):
            _require_one_of("features", self.features, ["auto", *FEATURE_SETS])

    @classmethod
    def from_config(cls, section: Mapping[str, Any]) -> "Recipe":
        for name in section:
            _require_one_of("setting", name, list(cls.__struct_fields__))
        try:
            return msgspec.convert(dict(section), cls)
        except msgspec.ValidationError as error:
            raise AuthxError(f"The recipe is not valid: {str(error).replace('`$.', '`')}") from None


def _require_one_of(what: str, value: str, choices: list[str]) -> None:
    if value not in choices:
        raise AuthxError(f"Unknown {what} {value!r}. Choose from {', '.join(choices)}.")
