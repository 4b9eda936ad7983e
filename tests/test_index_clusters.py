"""Which references are one work, and which names one person."""

import itertools
import json
import random
from dataclasses import replace

import numpy as np
import pytest

import spacy_authx
from spacy_authx import Index, Name, Reference
from spacy_authx.index.matching.linkage import Graph, link
from spacy_authx.index.matching.pairs import neighbours
from tests.helpers import results_of
from tests.index_helpers import (
    clusters_in,
    confusing_papers,
    ids_in,
    index_of,
    names,
    one_each,
    paper,
    pattern,
    persons_of,
    record,
    works_of,
)

WORKS = {
    "styles": ("aaa", """
        Ahlbrink, Jörg/Müller, Käthe (1998): Arbeit und Alltag in der Kleinstadt. Eine Fallstudie. Opladen: Campus.
        AHLBRINK, J. & MUELLER, K. 1998. Arbeit und Alltag in der Kleinstadt. Opladen.
        Käthe Müller und Jörg Ahlbrink, Arbeit und Alltag in der Klein stadt, Opladen 1998, S. 12."""),
    "editions": ("aaa", """
        Dornbusch, Karl (1967): Nachbarn und Fremde. München: Beck.
        Dornbusch, K. (1994): Nachbarn und Fremde. 5., überarb. Aufl. Frankfurt: Fischer.
        Dornbusch, Karl (2003 [1967]): Nachbarn und Fremde. Stuttgart: Reclam."""),
    "a reprint": ("aa", """
        Hagedorn, Rolf (1931): Das Problem der ländlichen Vereinsbildung. In: Archiv für Sozialkunde 7, S. 157-185.
        Hagedorn, Rolf (1970 [1931]): Das Problem der ländlichen Vereinsbildung. In: Ders., Aufsätze. Berlin, S. 50-88."""),
    "OCR": ("aa", """
        Kessler, Anna (2015): Häusliche Pflege und kommunale Verantwortung. In: Soziale Welt 66, S. 7-29.
        Kessier, Anna (2015): Hausliche Pfiege und kommunale Verantwortung. In: Soziale Welt 66, S. 7-29."""),
    "no title": ("aab", """
        Kessler, A. (2015): Home care and its costs. Journal of Social Policy 44(2), 207-229.
        A. Kessler, J. Soc. Policy 44, 207 (2015).
        A. Kessler, J. Soc. Policy 44, 611 (2015)."""),
    "a translation": ("ab", """
        Dornbusch, Karl (1967): Nachbarn und Fremde. München: Beck.
        Dornbusch, Karl (1972): Neighbours and Strangers. London: Routledge."""),
    "volumes": ("abab", """
        Eichhorn, Ute (1981): Theorie der geteilten Schule. Bd. 1. Frankfurt: Suhrkamp.
        Eichhorn, Ute (1981): Theorie der geteilten Schule. Bd. 2. Frankfurt: Suhrkamp.
        Eichhorn, U. (1981): Theorie der geteilten Schule, Band I. Frankfurt.
        Eichhorn, U. (1981): Theorie der geteilten Schule, Band II. Frankfurt."""),
    "volumes in words": ("aab", """
        Eichhorn, Ute (1981): Die Schule. Kritik der geteilten Bildung. Erster Band. Berlin: Dietz.
        Eichhorn, Ute (1981): Die Schule. Kritik der geteilten Bildung. Bd. 1. Berlin: Dietz.
        Eichhorn, Ute (1981): Die Schule. Kritik der geteilten Bildung. Dritter Band. Berlin: Dietz."""),
    "companions": ("abcdef", """
        Hagedorn, Rolf (2004): Allgemeines Vereinsrecht. München: Beck.
        Hagedorn, Rolf (2004): Besonderes Vereinsrecht. München: Beck.
        Kessler, Anna (2001): Altenpflege in Ostdeutschland. Opladen: Leske.
        Kessler, Anna (2003): Altenpflege in Westdeutschland. Opladen: Leske.
        Falk, Peter (1995): Haftung der Personengesellschaften. München: Beck.
        Falk, Peter (1995): Haftung der Kapitalgesellschaften. München: Beck."""),
    "a case in full": ("aabb", """
        BGH, Urt. v. 14.3.2016 – III ZR 211/15, NJW 2016, 2894.
        BGH NJW 2016, 2894.
        BVerfGE 81, 242 (255).
        BVerfG, Beschl. v. 7.2.1990 – 1 BvR 26/84, BVerfGE 81, 242."""),
    "a serial": ("aba", """
        Landesamt für Statistik (2004): Jahrbuch der Gemeinden 2004. Elmstadt.
        Landesamt für Statistik (2005): Jahrbuch der Gemeinden 2005. Elmstadt.
        Landesamt für Statistik (Hrsg.) (2004): Jahrbuch der Gemeinden 2004, Elmstadt."""),
    "numbered reports": ("ab", """
        Sachverständigenrat (1993): Neunter Bericht zur Lage der Gemeinden. Bonn.
        Sachverständigenrat (1995): Zehnter Bericht zur Lage der Gemeinden. Bonn."""),
    "chapters": ("abc", """
        Gerlach, Ruth (Hrsg.) (2010): Bildung im Wandel. Wiesbaden: Springer.
        Gerlach, Ruth (2010): Einleitung. In: Gerlach, Ruth (Hrsg.): Bildung im Wandel. Wiesbaden: Springer, S. 7-19.
        Falk, Peter (2010): Die geteilte Schule. In: Gerlach, Ruth (Hrsg.): Bildung im Wandel. Wiesbaden: Springer, S. 33-58."""),
    "one title": ("ab", """
        Ost, Uta (1990): Einführung in die Soziologie. Opladen: Leske.
        Falk, Peter (1996): Einführung in die Soziologie. München: Beck."""),
    "cases": ("aabc", """
        BVerfGE 71, 108 (114).
        BVerfGE 71, 108 (121 f.).
        BVerfGE 71, 354.
        BGHZ 71, 212."""),
    "one day": ("abcd", """
        Court of Justice, First Chamber, judgment of 12 March 2014, Brandl Chemie, case C-211/12.
        Court of Justice, Fourth Chamber, judgment of 12 March 2014, Nordpapier, case C-47/12.
        Directive 2014/31/EU of the European Parliament and of the Council of 12 March 2014 on inland ports.
        Bundesgerichtshof, judgment of 12 March 2014, KZR 19/11."""),
    "a year and a number": ("abcd", """
        RL 2007/44/EG.
        Decision of the Constitutional Court, No. 44-O, dated 9 February 2007.
        IDAHO CODE § 33-16-2(a) (2019).
        Regulation (EU) 2019/816 of the European Parliament and of the Council of 16 May 2019."""),
    "a directive": ("aab", """
        Directive 2014/31/EU of the European Parliament and of the Council of 12 March 2014 on inland ports.
        Directive 2014/31/EU.
        Directive 2014/32/EU."""),
    "law reviews": ("aab", """
        Kern, NJW 2009, 123.
        Kern, NJW 2009, 123 (125).
        Kern, NJW 2009, 2871."""),
}  # fmt: skip


@pytest.mark.parametrize("kind", WORKS)
def test_works(kind, tmp_path):
    wanted, lines = WORKS[kind]
    assert pattern(works_of(one_each(tmp_path, spacy_authx.parse(lines)))) == wanted


def test_a_citation_of_the_whole_set_joins_no_two_volumes(tmp_path):
    title = "Theorie der geteilten Schule"
    cited = [record("Eichhorn, Ute", 1981, title, type="book", volume=own) for own in ("I", "II")]
    cited += [record("Eichhorn, Ute", 1981, title, type="book", place=own) for own in "ABCDEF"]
    first, second, *_ = works_of(one_each(tmp_path, cited))
    assert first != second


def test_a_paper_is_shown_as_it_describes_itself(tmp_path):
    title = "Pflege in ländlichen Gemeinden"
    citing = [paper(own, record("Kraemer, Joerg", 2002, title)) for own in "ab"]
    own = paper("c", by="Krämer, Jörg", title=title, year="2001")
    work = index_of(tmp_path, *citing, own).works()[0]
    assert (work.papers, work.reference.year, work.reference.authors[0].family) == (
        2,
        "2001",
        "Krämer",
    )


def test_a_law_is_shown_by_its_fullest_citation(tmp_path):
    full = "Regulation (EU) No 731/2011 of the European Parliament and of the Council of 6 May 2011"
    cited = spacy_authx.parse([full, *3 * ["Regulation (EU) No 731/2011"]])
    work = one_each(tmp_path, cited).works()[0]
    assert (work.papers, work.reference.text, work.reference.title) == (4, full, full)


def test_a_work_shows_its_best_supported_fields(tmp_path):
    title = "Nachbarn und Fremde: Eine Fallstudie"
    first = {"type": "book", "publisher": "Beck"}
    cited = [
        record("Dornbusch, K.", 1967, "Nachbarn und Fremde", place="München", locator="4", **first),
        record("Dornbusch, Karl", 1967, title, **first),
        record("DORNBUSCH, K.", 1967, title.upper(), **first),
        record("Dornbusch, K.", 1994, title, type="book", publisher="Fischer", edition="5"),
    ]
    work = one_each(tmp_path, cited).works()[0]
    own = work.reference
    assert (work.papers, own.authors[0].inverted(), own.title) == (4, "Dornbusch, Karl", title)
    assert (own.year, own.publisher, own.place) == ("1967", "Beck", "München")
    assert own.edition is None and own.locator is None


def test_the_surer_record_decides_a_field(tmp_path):
    title = "Nachbarn und Fremde in der Kleinstadt"
    cited = [record("Dornbusch, K.", 1967, title, publisher=own) for own in ("Beek", "Beck")]
    for sure, publisher in ((0, "Beek"), (1, "Beck")):
        cited[sure].confidence, cited[1 - sure].confidence = 0.95, 0.4
        assert one_each(tmp_path, cited).works()[0].reference.publisher == publisher


def test_the_text_makes_up_for_a_wrong_reading(tmp_path):
    right = record("Ost, Uta", 1990, "Dörfliche Nachbarschaften im Umbruch", type="book")
    wrong = replace(
        right, title="Dörfliche", container="Nachbarschaften im Umbruch", confidence=0.2
    )
    assert pattern(works_of(one_each(tmp_path, [right, wrong]))) == "aa"


PERSONS = {
    "a middle initial": ("aaa", [
        record("Denzin, Norman", 1989, "Deutende Biographien"),
        record("Denzin, Norman K.", 1997, "Ethnographie des Alltags"),
        record("DENZIN, N.K.", 2001, "Wege der Feldforschung"),
    ]),
    "two Wei Wangs": ("aabb", [
        record("Wang, Wei; Okonkwo, Adaeze", 2015, "Graphene anodes for sodium batteries", container="Carbon"),
        record("Wang, Wei; Okonkwo, Adaeze; Li, Na", 2016, "Porous anodes", container="Carbon"),
        record("Wang, Wei; Lindqvist, Tove", 2015, "Rural migrants and schooling", container="China Review"),
        record("Wang, Wei; Lindqvist, Tove", 2018, "Left-behind children", container="China Review"),
    ]),
    "spellings": ("aaa", [
        record("von Beyme, Klaus", 1990, "Parteien im Wandel"),
        record("Beyme, Klaus von", 1992, "Der Gesetzgeber"),
        record("v. Beyme, K.", 1995, "Die politische Klasse"),
    ]),
    "an initial joins no two": ("aba", [
        record("Dornbusch, Max", 1990, "Herrschaft in Landgemeinden"),
        record("Dornbusch, Marianne", 1990, "Frauen im Recht"),
        record("Dornbusch, M.", 1990, "Herrschaft in Landgemeinden"),
    ]),
    "other middle names": ("ab", [
        record("Hagedorn, Hans-Peter", 1990, "Vereine auf dem Land"),
        record("Hagedorn, Hans-Jörg", 1991, "Vereine in der Stadt"),
    ]),
    "a family name alone": ("aa", [
        record("Dornbusch, Karl", 1967, "Nachbarn und Fremde in der Kleinstadt"),
        record("Dornbusch", 1967, "Nachbarn und Fremde in der Kleinstadt"),
    ]),
}  # fmt: skip


@pytest.mark.parametrize("kind", PERSONS)
def test_persons(kind, tmp_path):
    wanted, cited = PERSONS[kind]
    assert pattern(persons_of(one_each(tmp_path, cited))) == wanted


def test_namesakes_on_one_work_are_two(tmp_path):
    cited = [
        record(by, 2015, "Graphene anodes for sodium batteries")
        for by in ["Wang, W.; Wang, W."] * 2
    ]
    assert [own.papers for own in one_each(tmp_path, cited).persons()] == [2, 2]


def test_authors_counts_a_person_once_in_a_reference_and_bodies_apart(tmp_path):
    chapter = record("Gerlach, Ruth", 2010, "Einleitung", container="Bildung im Wandel")
    chapter.editors = names("Gerlach, R.; Falk, Peter")
    reports = [
        Reference(f"OECD {n}", authors=[Name(literal="OECD")], title=n)
        for n in ("Steuern", "Renten")
    ]
    spacy_authx.write(paper("a", chapter, *reports), tmp_path / "a.jsonl")
    rows = results_of("authors", tmp_path / "a.jsonl", "--format", "jsonl")
    assert [(own["family"], own["literal"], own["as_author"], own["as_editor"]) for own in rows] == [
        ("Falk", "", 0, 1), ("Gerlach", "", 1, 0), ("", "OECD", 2, 0),
    ]  # fmt: skip


@pytest.mark.parametrize("seed", range(3))
def test_clusters_depend_on_no_order_or_batch_or_removed_paper(seed, tmp_path):
    *papers, passing = confusing_papers(seed)
    wanted = clusters_in(index_of(tmp_path, *papers))
    assert max(map(len, wanted)) > 5 and len(wanted) > 30
    chance, index = random.Random(seed), Index(tmp_path / "batches")
    papers = chance.sample([*papers, passing], len(papers) + 1)
    while papers:
        size = chance.randint(1, 6)
        index.add(papers[:size])
        papers = papers[size:]
    index.remove(passing.source)
    assert clusters_in(index) == wanted


def test_ids_stay_as_the_index_grows(tmp_path):
    papers = confusing_papers(0)
    index = index_of(tmp_path, *papers[:20])
    before, clusters = ids_in(index), clusters_in(index)
    index.add(papers[20:])
    after = ids_in(index)
    unchanged = clusters & {own.intersection(before) for own in clusters_in(index)}
    assert len(unchanged) > 20
    assert all(before[place] == after[place] for cluster in unchanged for place in cluster)
    for id in set(before.values()):  # One that was joined to another leads there.
        assert index.show(id)


def test_linkage_is_that_of_a_plain_loop():
    def plain(size, edges, thresholds, pins):
        clusters = [{n} for n in range(size)]
        for threshold in thresholds:
            weighed = set()
            for (a, b), weight in sorted(edges.items(), key=lambda edge: -edge[1]):
                one, other = (next(own for own in clusters if n in own) for n in (a, b))
                is_barred = len({pins[n] for n in one | other} - {0}) > 1
                if weight < threshold or one is other or (a, b) in weighed or is_barred:
                    continue
                between = [
                    own for own in edges if len(one & set(own)) == len(other & set(own)) == 1
                ]
                weighed.update(between)
                if np.mean([edges[own] for own in between]) >= threshold:
                    clusters = [own for own in clusters if own not in (one, other)] + [one | other]
        return [min(next(own for own in clusters if n in own)) for n in range(size)]

    chance = random.Random(0)
    for _ in range(100):
        pairs = sorted(chance.sample(list(itertools.combinations(range(9), 2)), 18))
        edges = {pair: chance.randint(-9, 9) for pair in pairs}
        pins = [chance.choice([0, 0, 0, 1, 2]) for _ in range(9)]
        graph = Graph(*np.array(pairs, np.int32).T.copy(), np.array(list(edges.values()), np.int32))
        assert link(graph, (5, 0), np.array(pins)).tolist() == plain(9, edges, (5, 0), pins)


def test_a_common_key_makes_a_linear_number_of_pairs():
    keys = np.random.default_rng(0).integers(0, 3, 300)
    left, right = neighbours((keys, np.arange(300), 4))
    wanted = {
        (int(a), int(b))
        for own in (np.flatnonzero(keys == key) for key in range(3))
        for distance in range(1, 5)
        for a, b in zip(own, own[distance:], strict=False)
    }
    assert list(zip(left.tolist(), right.tolist(), strict=True)) == sorted(wanted)


def test_odd_records_are_kept(tmp_path):
    odd = [
        Reference(""),
        Reference("\ud800\0\x1f", title="\x1f:\n", authors=[Name("\ud800", "."), Name(), Name(literal="–")]),
        Reference("x", year="9" * 30, pages="²-٣", volume="9" * 30, date="x", confidence=7.0),
        record("王, 伟; Мюллер, Иван", 2001, "城市社会学 " * 200),
        Reference("many", authors=names("; ".join(["Wang, W."] * 300))),
    ]  # fmt: skip
    index = index_of(tmp_path, paper("\udcff", *odd), paper("b", *odd), paper("none"))
    assert pattern(works_of(index)) == "abcde" * 2
    for table in ("works", "persons", "papers"):
        assert results_of("index", table, index.path, "--format", "jsonl")
    index.export(tmp_path / "out.jsonl")
    first = json.loads((tmp_path / "out.jsonl").read_bytes().splitlines()[0])
    assert first["source"] == "\udcff" and first["references"][1]["text"] == odd[1].text
