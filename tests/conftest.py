import pytest
import spacy

from tests.helpers import ROOT, SAMPLE, run, write


@pytest.fixture(scope="session")
def shared():
    """The folder of real data beside the checkout."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("the real data is not beside the checkout")
    return folder


@pytest.fixture
def nlp():
    nlp = spacy.blank("de")
    nlp.add_pipe("author_crf")
    return nlp


@pytest.fixture(scope="session")
def sample_references(tmp_path_factory):
    """The sample's references, without their labels."""
    from spacy_authx.training.corpora.excite import read_excite

    return write(
        tmp_path_factory.mktemp("sample") / "references.txt",
        "\n".join(text.text for text in read_excite(SAMPLE)),
    )


@pytest.fixture(scope="session")
def trained(tmp_path_factory, sample_references):
    """A pipeline trained from names alone."""
    folder = tmp_path_factory.mktemp("trained") / "model"
    run("train", "--names", SAMPLE / "names.tsv", "--references", sample_references, "-o", folder)
    return folder
