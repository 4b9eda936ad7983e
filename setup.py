"""All else is in setup.cfg, which cannot put a folder from beside the package into it."""

from setuptools import find_packages, setup

setup(
    packages=[*find_packages(include=["spacy_authx*"]), "spacy_authx.configs"],
    package_dir={"spacy_authx.configs": "configs"},
)
