"""Store which architecture a model has, and build it again through spaCy's registry."""

from typing import Any

import catalogue
from thinc.model import Model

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


def attrs_of(model: Model) -> dict[str, Any]:
    """The Thinc attrs that describe an architecture: its "settings" and "config".

    A model that the usual trainer cannot teach has a "train" function too. One that is no chain
    has a "restore" function, which makes a tagger of what was stored.
    """
    return model.attrs if "restore" in model.attrs else chain_layer(model).attrs


def describe(model: ChainModel) -> dict[str, Any]:
    """What is stored. The "config" is the model's section in a config of spaCy's."""
    attrs = attrs_of(model)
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
    attrs_of(model)["config"] = dict(config)


def model_for(description: dict[str, Any], given: ChainModel | None = None) -> ChainModel:
    """The given model if it has the stored architecture, and else a new one."""
    model = given if given and fits(given, description) else build(config_of(description))
    set_config(model, config_of(description))
    return model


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
