"""with_splink.py RESULTS OUT: the work of each reference, as Splink clusters them."""

import json
import sys
import time
from pathlib import Path

import pandas
import splink.comparison_library as compare
from splink import DuckDBAPI, Linker, SettingsCreator, block_on


def row_of(reference):
    names = reference["authors"] or reference["editors"] or [{}]
    first = names[0].get("family") or names[0].get("literal")
    pages = reference.get("pages", "").partition("-")[0]
    return first, *map(reference.get, ("title", "year", "container")), pages or None


with Path(sys.argv[1]).open(encoding="utf-8") as lines:
    rows = [row_of(own) for line in lines for own in json.loads(line)["references"]]
start = time.perf_counter()
table = pandas.DataFrame(rows, columns=["first", "title", "year", "container", "page"])
for column in ("first", "title", "container"):
    table[column] = table[column].str.lower().str.replace(r"\W+", " ", regex=True).str.strip()
table["opening"], table["unique_id"] = table["title"].str[:20], range(len(table))

rules = [block_on("first", "year"), block_on("opening")]
settings = SettingsCreator(
    link_type="dedupe_only",
    blocking_rules_to_generate_predictions=rules,
    comparisons=[
        compare.JaroWinklerAtThresholds("first", [0.9]),
        compare.JaroWinklerAtThresholds("title", [0.95, 0.88]),
        compare.ExactMatch("year"),
        compare.JaroWinklerAtThresholds("container", [0.9]),
        compare.ExactMatch("page"),
    ],
    retain_matching_columns=False,
)
linker = Linker(DuckDBAPI().register(table), settings)
linker.training.estimate_probability_two_random_records_match([block_on("first", "title")], 0.7)
linker.training.estimate_u_using_random_sampling(max_pairs=1e6)
for rule in rules:
    linker.training.estimate_parameters_using_expectation_maximisation(
        rule, estimate_without_term_frequencies=True
    )
pairs = linker.inference.predict(threshold_match_probability=0.9)
clusters = linker.clustering.cluster_pairwise_predictions_at_threshold(pairs, 0.9)
works = clusters.as_pandas_dataframe().sort_values("unique_id")["cluster_id"]
Path(sys.argv[2]).write_text(
    json.dumps({"works": works.tolist(), "seconds": time.perf_counter() - start})
)
