"""Store which architecture a model has, and build it again through spaCy's registry."""

from typing import Any

import catalogue

from ..errors import AuthxError
from .layers import ChainModel, chain_layer

# This is `spacy.registry.architectures`, without the cost of importing spaCy.
_REGISTRY = catalogue.Registry(("spacy", "architectures"), entry_points=True)
# Format 1 stored only the name of the Thinc model.
_OF_FORMAT_1 = {
    "crf": "spacy_authx.CRF.v1",
    "hmm": "spacy_authx.HMM.v1",
    "maxent": "spacy_authx.MaxEnt.v1",
    "memm": "spacy_authx.MEMM.v1",
}


def describe(model: ChainModel) -> dict[str, Any]:
    """What is stored. The "config" is the model's section in a config of spaCy's."""
    attrs = chain_layer(model).attrs
    return {"architecture": model.name, "model": attrs["settings"], "config": attrs["config"]}


def fits(model: ChainModel, description: dict[str, Any]) -> bool:
    own = describe(model)
    return all(own[key] == description[key] for key in ("architecture", "model"))


def config_of(description: dict[str, Any]) -> dict[str, Any]:
    if "config" in description:
        return description["config"]
    return {"@architectures": _OF_FORMAT_1[description["architecture"]], **description["model"]}


def set_config(model: ChainModel, config: dict[str, Any]) -> None:
    """An architecture that builds on one of ours does not know its own name, so it is told."""
    chain_layer(model).attrs["config"] = dict(config)


def build(config: dict[str, Any]) -> ChainModel:
    arguments = dict(config)
    name = arguments.pop("@architectures")
    if name not in _REGISTRY:
        raise AuthxError(
            f"The model's architecture {name} is not registered. Install the package that has it "
            "as an entry point in spacy_architectures, or import its code and use spacy.load."
        )
    model = _REGISTRY.get(name)(**arguments)
    set_config(model, config)
    return model
