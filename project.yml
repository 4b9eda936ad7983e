title: "spacy-authx"
description: >
  Train a tagger of cited authors from a list of names and unlabelled papers. By default the steps
  run on an invented sample, with no network. For real data:
  `spacy project run all . --vars.corpus excite --vars.names my-names.tsv`

vars:
  # "sample", or "excite" for the EXCITE gold standard.
  corpus: "sample"
  # A git repository, by URL or path, or a plain folder with a copy of the corpus.
  excite: "https://github.com/exciteproject/EXgoldstandard"
  excite_commit: "7c5c89d0da27e4b626509e1a7de2e808885ffdbe"
  # A file, a folder or a URL. "auto" is the sample's list, or the GND dump for real data.
  names: "auto"
  # The GND's address always gives its newest dump, so it has no fixed checksum.
  names_sha256: "none"
  config: "configs/default.cfg"
  version: "0.2.0"
  # The public data, for the workflows other than `all`. See docs/contributing.md.
  data: "../shared/data"

directories: ["downloads", "corpus", "training", "packages"]

assets:
  - dest: "assets/sample"
    description: "Invented papers with their labels, and a list of some of their authors"

workflows:
  all: [fetch, convert, kb, train, evaluate, package]
  rebuild: [train-tagger, train-segmenter, train-index]
  experiments: [thesis-experiments, model-experiments]

commands:
  - name: fetch
    help: "Fetch the corpus and the names, and stop if either is missing, cut short or wrong"
    script:
      - 'python -m scripts.fetch corpus ${vars.corpus} "${vars.excite}" ${vars.excite_commit} downloads/corpus'
      - 'python -m scripts.fetch names ${vars.corpus} "${vars.names}" ${vars.names_sha256} downloads/names'
    no_skip: true
    outputs: ["downloads/corpus", "downloads/names"]

  - name: convert
    help: "Find the references of the training papers, and turn the dev labels into a DocBin"
    script: ["python -m scripts.convert downloads/corpus corpus"]
    deps: ["downloads/corpus", "scripts/convert.py"]
    outputs: ["corpus/train.txt", "corpus/dev.spacy"]

  - name: kb
    help: "Build the knowledge base"
    script: ["python -m spacy_authx kb build downloads/names -o corpus/names.kb"]
    deps: ["downloads/names"]
    outputs: ["corpus/names.kb"]

  - name: train
    help: "Train from the names and the unlabelled references"
    script:
      - >-
        python -m spacy train ${vars.config} --output training --paths.names corpus/names.kb
        --paths.references corpus/train.txt --paths.dev corpus/dev.spacy
    deps: ["${vars.config}", "corpus/names.kb", "corpus/train.txt", "corpus/dev.spacy"]
    outputs: ["training/model-best"]

  - name: evaluate
    help: "Score the pipeline on the dev references"
    script: ["python -m spacy_authx evaluate corpus/dev.spacy --model training/model-best -o training/metrics.json"]
    deps: ["training/model-best", "corpus/dev.spacy"]
    outputs: ["training/metrics.json"]

  - name: package
    help: "Make the pipeline a Python package, which pip can install from its folder"
    script: ["python -m spacy package training/model-best packages --name authx --version ${vars.version} --build none --force"]
    deps: ["training/model-best"]
    outputs_no_cache: ["packages"]

  - name: train-tagger
    help: "Rebuild the packaged token tagger, its lexicon, the finder of citations and the adapter (needs the extra retrain and pandoc)"
    script: ['python -m scripts.train_tagger "${vars.data}" spacy_authx/data']

  - name: train-segmenter
    help: "Rebuild the packaged segmenter's taggers of lines (needs pdflatex and texlive-publishers)"
    script: ['python -m scripts.train_segmenter "${vars.data}" spacy_authx/data']

  - name: train-index
    help: "Rebuild what the citation index has learnt"
    script: ['python -m scripts.train_index "${vars.data}" --output spacy_authx/data']

  - name: thesis-experiments
    help: "Answer the thesis's eight research questions in docs/experiments.md (needs matplotlib)"
    script: ['python -m scripts.experiments.thesis "${vars.data}" docs']

  - name: model-experiments
    help: "Compare models, adapting and active learning in docs/models.md (needs matplotlib and the extra survey)"
    script: ['python -m scripts.experiments.models "${vars.data}" docs']
