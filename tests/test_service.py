"""`serve`: the command, its guard, its limits and its workers."""

import http.client
import json
import re
import signal
import socket
import sys
import textwrap
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import httpx
import psutil
import pytest

from tests.helpers import (
    EXAMPLE,
    FAMILIES,
    PAPER,
    REFERENCES,
    families,
    make_pdf,
    posix,
    results_of,
    run,
    wait_for,
    write,
)
from tests.server_helpers import serving

MEGABYTE = 1 << 20
# Stands in for the faults of a PDF library. Python runs it when each process starts.
SABOTAGE = """
import os, pathlib, sys, time
opening = pathlib.Path.open
def sabotaged(path, *arguments, **options):
    if path.name.startswith("spacy-authx-"):
        with opening(path, "rb") as file:
            content = file.read(20)
        if content == b"crashes": os.abort()
        if content == b"hangs":
            pathlib.Path(__file__).with_name("hanging").touch()
            time.sleep(600)
    return opening(path, *arguments, **options)
pathlib.Path.open = sabotaged
if "serve" in sys.orig_argv:
    from spacy_authx.server import bodies
    bodies.STALL_SECONDS = 3
"""


@contextmanager
def watched(folder, *arguments):
    """With one worker that can be sabotaged, and a folder of its own for temporary files."""
    site, temporary = write(folder / "site/sitecustomize.py", SABOTAGE).parent, folder / "tmp"
    temporary.mkdir()
    env = {"PYTHONPATH": str(site), "TMPDIR": str(temporary)}
    with (
        serving("--jobs", 1, *arguments, env=env) as server,
        httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client,
    ):
        server.client, server.temporary, server.sign = client, temporary, site / "hanging"
        yield server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with watched(tmp_path_factory.mktemp("server"), "--max-megabytes", 2) as server:
        yield server


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    folder = tmp_path_factory.mktemp("public")
    options = "--host", "0.0.0.0", "--allow-host", "Refs.Example.org", "--timeout", 2
    with watched(folder, folder / "shelf/index", *options) as server:
        server.index = folder / "shelf/index"
        yield server


def extract(server, content, name="a.txt"):
    return server.client.post("/api/extract", params={"name": name}, content=content)


def pasted(server, text, **options):
    return server.client.post("/api/parse", json={"text": text, **options})


def refused(answer, code):
    assert answer.status_code == code, answer.text
    return answer.json()["detail"]


def begun(server, path, length, body=b"", **headers):
    """A request whose answer is not awaited, and whose body may be incomplete."""
    connection = http.client.HTTPConnection(server.url.removeprefix("http://"), timeout=120)
    connection.request("POST", path, body, {"Content-Length": length, **headers})
    return closing(connection)


@contextmanager
def hanging(server):
    server.sign.unlink(missing_ok=True)
    with begun(server, "/api/extract", 5, b"hangs") as connection:
        wait_for(server.sign.exists)
        yield connection


def answer_on(connection):
    answer = connection.getresponse()
    return answer.status, json.load(answer)


def has_no_files(server):
    return not list(server.temporary.iterdir())


def test_a_file_gives_what_extract_gives(server, tmp_path):
    pdf = make_pdf(tmp_path / "Größe.pdf")
    [wanted] = results_of("extract", pdf, "--context")
    assert extract(server, pdf.read_bytes(), str(pdf)).json() == wanted
    assert families(wanted) == FAMILIES and has_no_files(server)


def test_a_name_is_only_a_label_and_a_hint(server, tmp_path):
    paper = write(tmp_path / "paper.txt", PAPER)
    assert "empty" in refused(extract(server, b"", str(paper)), 422)
    assert extract(server, PAPER, "../\0/x" + "y" * 300).json()["status"] == "ok"
    page = "<!DOCTYPE html><html><body><p>Not found</p></body></html>"
    assert "web page" in refused(extract(server, page, "a.pdf"), 422)
    assert extract(server, page, "a.html").json()["status"] == "no_references"


def wrapped(between="\n", mark=""):
    entries = (mark.format(n) + text for n, text in enumerate(REFERENCES, 1))
    return between.join(textwrap.fill(entry, 60, break_on_hyphens=False) for entry in entries)


PASTED = {
    "lines": "\n".join(REFERENCES),
    "heading": "\r\n".join(["Literatur", "", *REFERENCES]),
    "numbered": "\n\n".join(f"[{n}] {text}" for n, text in enumerate(REFERENCES, 1)),
    "paper": PAPER,
    "wrapped": wrapped(),
    "wrapped and apart": wrapped("\n\n").replace("\n", "\r\n"),
    "wrapped and numbered": "References\n" + wrapped(mark="{}. "),
}


@pytest.mark.parametrize("shape", PASTED)
def test_a_pasted_list_is_read_in_any_shape(server, shape):
    result = pasted(server, PASTED[shape], name="list.html").json()
    assert [reference["text"] for reference in result["references"]] == REFERENCES
    assert result["source"] == "list.html" and "paper" not in result


def test_what_a_line_is_can_be_said(server):
    by_line = pasted(server, wrapped(), input="references").json()
    assert len(by_line["references"]) == len(wrapped().splitlines())
    notes = pasted(server, f"1 Vgl. {REFERENCES[2]}\n2 Ebd., S. 5.", input="notes").json()
    assert [mention["reference"] for mention in notes["mentions"]] == [0, 0]


def test_a_wrong_request_gets_a_sentence(server):
    post = server.client.post
    assert "'text' in the body is missing" in refused(post("/api/parse", json={}), 422)
    assert "'notes'" in refused(pasted(server, EXAMPLE, input="all"), 422)
    assert "empty" in refused(pasted(server, " \n"), 422)
    assert "must be JSON" in refused(post("/api/parse", data={"text": "a"}), 422)
    as_json = {"Content-Type": "application/json"}
    assert "at character 1" in refused(post("/api/parse", content="{", headers=as_json), 422)
    assert "'notes' in the body is unknown" in refused(post("/api/parse", json={"text": "a", "notes": True}), 422)  # fmt: skip
    assert "no form" in refused(post("/api/extract", files={"input": b"x"}), 400)
    assert "another method" in refused(server.client.get("/api/parse"), 405)
    for path in ("/docs", "/redoc", "/%2e%2e/errors.py", "/api/nothing"):
        assert "nothing at this address" in refused(server.client.get(path), 404)


def test_citations_in_parallel_are_parsed_as_they_are_alone(server):
    def cite(texts):
        return server.client.post("/api/processCitationList", data={"citations": texts}).text

    lists = [[text] for text in REFERENCES] * 5
    lists.insert(0, REFERENCES * 50)
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(cite, lists)) == list(map(cite, lists))
    assert ">Arbeit und Alltag in der Kleinstadt</title>" in cite(REFERENCES[:1])


def test_a_client_may_offer_http_2_as_java_does(server):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    answer = server.client.post("/api/extract", content=PAPER, headers=offer)
    assert families(answer.json()) == FAMILIES


@pytest.mark.parametrize(
    "headers, code",
    [
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "[::1]:8070", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}, 200),
        ({"Host": "example.org"}, 403),
        ({"Host": "localhost.example.org", "Origin": "http://localhost.example.org"}, 403),
        ({"Host": "0.0.0.0"}, 403),
        ({"Host": "example.org@localhost"}, 400),
        ({"Origin": "https://example.org"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9001"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Mode": "cors"}, 403),
    ],
)
def test_only_its_own_names_and_pages_are_answered(server, headers, code):
    answer = server.client.get("/api/settings", headers=headers)
    assert answer.status_code == code
    policy = answer.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy
    assert answer.headers["Cache-Control"] == "no-store"
    assert answer.headers["X-Content-Type-Options"] == "nosniff"


def test_the_page_is_checked_for_changes_at_each_load(server):
    page = server.client.get("/")
    assert page.headers["Content-Type"] == "text/html; charset=utf-8"
    script = server.client.get("/embedded.js")
    assert script.headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert script.headers["Cache-Control"] == "no-cache"
    again = server.client.get("/embedded.js", headers={"If-None-Match": script.headers["ETag"]})
    assert again.status_code == 304 and "Content-Security-Policy" in again.headers


def test_on_another_address_only_the_workspace_needs_the_token(server, public):
    assert server.token is None and not server.client.get("/api/settings").json()["needs_token"]
    get = public.client.get
    assert get("/api/settings").json()["needs_token"] and len(public.token) >= 32
    assert get("/api/isalive").is_success and pasted(public, EXAMPLE).is_success
    for given in (b"", b"Bearer wrong", "Bearer ü".encode(), public.token.encode()):
        assert "token" in refused(get("/api/listing", headers={"Authorization": given}), 401)
    assert get("/api/listing", headers={"Authorization": f"Bearer {public.token}"}).is_success
    assert public.token not in public.log.read_text()


@posix
def test_no_message_says_where_the_index_is(public):
    moved = public.index.rename(public.index.with_name("moved"))
    answer = public.client.get("/api/listing", headers={"Authorization": f"Bearer {public.token}"})
    moved.rename(public.index)
    assert "no index" in refused(answer, 400) and "shelf" not in answer.text


def test_on_another_address_it_has_more_names(public):
    def settings(**headers):
        return public.client.get("/api/settings", headers=headers)

    assert settings(Host=socket.gethostname()).is_success
    assert settings(Host="refs.example.org", Origin="https://refs.example.org").is_success
    assert "--allow-host example.org" in refused(settings(Host="example.org:8070"), 403)


def test_the_description_is_whole_and_says_what_needs_the_token(public):
    answer = public.client.get("/api/openapi.json")
    description = answer.json()
    schemas = description["components"]["schemas"]
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', answer.text)) <= set(schemas)
    result = extract(public, PAPER).json()
    assert set(result) <= set(schemas["Result"]["properties"])
    assert set().union(*result["references"]) <= set(schemas["Reference"]["properties"])
    assert description["components"]["securitySchemes"]["token"]["scheme"] == "bearer"
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            code = public.client.request(method, re.sub(r"\{\w+\}", "1", path)).status_code
            assert (code == 401) == ("security" in operation), path
            assert (method == "post") == ("requestBody" in operation), path


def test_a_file_past_the_limit_is_refused_however_it_comes(server):
    def in_chunks():
        return (b"x" * MEGABYTE for _ in range(30))

    form = {"input": b"x" * 3 * MEGABYTE}
    for answer in (
        extract(server, b"x" * (2 * MEGABYTE + 1)),
        extract(server, in_chunks()),
        server.client.post("/api/processReferences", files=form),
    ):
        assert "larger than 2 MB" in refused(answer, 413) and answer.json()["status"] == "too_large"
    assert "20 MB" in refused(server.client.post("/api/parse", content=in_chunks()), 413)
    with begun(server, "/api/extract", 10**12, Expect="100-continue") as connection:
        assert answer_on(connection)[0] == 413
    assert has_no_files(server)


def test_a_client_that_sends_all_before_it_reads_gets_its_refusal(server):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError) as raised:
        opener.open(f"{server.url}/api/extract", b"x" * 40 * MEGABYTE)
    assert raised.value.code == 413 and "--max-megabytes" in json.load(raised.value)["detail"]


def test_citations_have_limits(server):
    def cite(texts):
        return server.client.post("/api/processCitationList", data={"citations": texts})

    assert "10,000" in refused(cite(["x"] * 10_001), 413)
    assert "--max-line-length" in refused(cite(["x" * 200_001]), 413)


def test_a_client_that_stalls_or_vanishes_leaves_nothing(server):
    with begun(server, "/api/extract", 1000, b"half"):
        wait_for(lambda: not has_no_files(server))
    wait_for(lambda: has_no_files(server))
    with ExitStack() as stack:
        uploads, large = (
            [stack.enter_context(begun(server, path, MEGABYTE, b"half")) for _ in range(count)]
            for path, count in (("/api/extract", 26), ("/api/parse", 5))
        )
        assert pasted(server, EXAMPLE).is_success
        for connections in (uploads, large):  # One of each is too many.
            *stalled, last = sorted(answer_on(own)[0] for own in connections)
            assert set(stalled) == {408} and last == 503
    assert has_no_files(server)


@posix
def test_a_busy_server_says_so_and_a_killed_worker_costs_one_request(server):
    with hanging(server) as connection:
        busy = extract(server, PAPER)
        assert "busy" in refused(busy, 503) and busy.headers["Retry-After"] == "1"
        assert server.client.get("/api/isalive").text == "true"
        assert server.client.post("/api/processCitation", data={"citations": EXAMPLE}).is_success
        [worker] = server.process.children()
        worker.kill()
        code, failure = answer_on(connection)
    assert code == 422 and "killed" in failure["detail"]
    assert families(extract(server, PAPER).json()) == FAMILIES
    assert "crashed" in refused(extract(server, b"crashes"), 422)
    assert families(extract(server, PAPER).json()) == FAMILIES and has_no_files(server)


def test_a_file_that_hangs_costs_one_request(public):
    assert extract(public, b"hangs").json()["status"] == "timeout"
    assert families(extract(public, PAPER).json()) == FAMILIES


def test_work_ends_when_its_client_has_left(server):
    with hanging(server):
        pass
    wait_for(lambda: has_no_files(server))
    assert families(extract(server, PAPER).json()) == FAMILIES


@posix
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_it_stops_cleanly_with_work_under_way(tmp_path, stop):
    with watched(tmp_path) as server, hanging(server) as connection:
        workers = server.process.children()
        with begun(server, "/api/extract", 1000, b"half"):
            server.process.send_signal(getattr(signal, stop))
            code, failure = answer_on(connection)
        assert code == 503 and "stopping" in failure["detail"]
        assert server.process.wait(60) == 0 and server.log.read_text() == ""
        assert not any(map(psutil.Process.is_running, workers)) and has_no_files(server)


def test_a_bad_start_is_one_line(tmp_path, monkeypatch):
    def error(*arguments):
        [line] = run("serve", *arguments, status=1).stderr.splitlines()
        return line

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in error("--port", taken.getsockname()[1])
    assert "--host" in error("--host", "a..b")
    assert "--allow-host" in error("--port", 0, "--allow-host", "https://example.org/")
    assert "ASCII" in error("--port", 0, "--token", "zwei Wörter")
    assert "is no index" in error("--port", 0, write(tmp_path / "paper.txt", PAPER))
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert "spacy-authx[serve]" in error()
