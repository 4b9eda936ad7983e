"""The service on loopback, warm: one citation, PDFs beside `extract`, and a run of mixed requests.

The clients share the cores with the server, so they are as light as Python has them.
"""

import json
import random
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple
from urllib.parse import quote, urlencode, urlsplit

import psutil
from lxml import etree

from benchmarks.measure import OURS, Setting, measure

CITATIONS, REQUESTS, CLIENTS = 1000, 2000, 20
MAX_MEGABYTES = 8  # in the mixed run, so that a file can be too large
FORM, BOUNDARY = "application/x-www-form-urlencoded", "e6f0c3b1a9d84752"


class Request(NamedTuple):
    kind: str
    path: str
    media_type: str
    body: bytes
    is_right: Callable[[int, bytes], bool] = lambda status, answer: status in (200, 204)


class Server(NamedTuple):
    address: str
    process: psutil.Process

    def connect(self) -> closing[HTTPConnection]:
        return closing(HTTPConnection(self.address, timeout=600))

    def ask(self, request: Request) -> tuple[int, bytes]:
        with self.connect() as connection:
            return _send(connection, request)

    def memory(self) -> str:
        own, *workers = (
            f"{process.memory_info().rss / 2**20:.0f}"
            for process in (self.process, *self.process.children())
        )
        return f"{own} MB, and workers {' + '.join(workers)} MB"


def service(setting: Setting) -> None:
    setting.use_all_cores()
    jobs, pdfs = len(setting.cores), sorted((setting.data / "excite").rglob("*.pdf"))
    texts = random.Random(0).sample(setting.references(), CITATIONS)
    with _serving("--jobs", jobs) as server:
        _citations(server, texts)
        _pdfs(server, pdfs, jobs, setting.scratch)
    requests = _mixed_requests(setting, texts, random.Random(0).sample(pdfs, 60))
    with _serving("--jobs", jobs, "--max-megabytes", MAX_MEGABYTES) as server:
        print(f"Memory at the start: {server.memory()}")
        for _ in range(3):  # The first fills the caches, and the others show whether it grows.
            _mixed_run(server, requests)


@contextmanager
def _serving(*options: object) -> Iterator[Server]:
    command = [*OURS, "serve", "--port", "0", *map(str, options)]
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(urlsplit(process.stdout.readline().split()[2]).netloc, process)
        finally:
            process.terminate()


def _send(connection: HTTPConnection, request: Request) -> tuple[int, bytes]:
    connection.request("POST", request.path, request.body, {"Content-Type": request.media_type})
    answer = connection.getresponse()
    return answer.status, answer.read()


def _citations(server: Server, texts: list[str]) -> None:
    requests = [_citation(text) for text in texts]
    with server.connect() as kept:
        ways = {"keep-alive": lambda own: _send(kept, own), "a new connection each": server.ask}
        for name, ask in ways.items():
            times = []
            for request in requests:
                start = time.perf_counter()
                assert request.is_right(*ask(request))
                times.append(1000 * (time.perf_counter() - start))
            slow = quantiles(times, n=100)[-1]
            print(f"{f'processCitation, {name}':48}{median(times):7.2f} ms; 99% in {slow:.2f} ms")


def _pdfs(server: Server, pdfs: list[Path], jobs: int, scratch: Path) -> None:
    """The server is warm, so `extract` is not charged for its start: a line for each worker."""
    command = *OURS, "extract", "--jobs", jobs, "-o", scratch / "out.jsonl"
    lines = [scratch / f"{n}.txt" for n in range(jobs)]
    for file in lines:
        file.write_text("Lee, A. (1991): A Title. York.")
    start = measure("extract, to start and stop", *command, *lines, repeats=3).wall
    whole = measure(f"extract, {len(pdfs)} PDFs, {jobs} jobs", *command, *pdfs, repeats=3).wall
    requests, runs = [_references(pdf.read_bytes()) for pdf in pdfs], []
    for _ in range(3):
        began = time.perf_counter()
        with ThreadPoolExecutor(2 * jobs) as clients:
            statuses = Counter(clients.map(lambda own: _patiently(server, own)[0], requests))
        runs.append(time.perf_counter() - began)
    print(f"{f'processReferences, {2 * jobs} clients':62}{min(runs):7.2f} s wall {dict(statuses)}")
    print(
        f"    {(whole - start) / min(runs):.0%} of the rate of `extract` without its start, "
        f"and {whole / min(runs):.0%} with it"
    )


def _patiently(server: Server, request: Request) -> tuple[int, bytes, int]:
    """With the number of 503s. Each has taken a second already, so it tries again at once."""
    refusals = 0
    while (answer := server.ask(request))[0] == 503:
        refusals += 1
    return *answer, refusals


def _citation(text: str) -> Request:
    body = urlencode({"citations": text, "includeRawCitations": 1}).encode()
    return Request("citation", "/api/processCitation", FORM, body)


def _references(content: bytes) -> Request:
    part = f"--{BOUNDARY}\r\nContent-Disposition: form-data; name="
    head = f'{part}"includeRawCitations"\r\n\r\n1\r\n{part}"input"; filename="a.pdf"\r\n\r\n'
    body = head.encode() + content + f"\r\n--{BOUNDARY}--\r\n".encode()
    media_type = f"multipart/form-data; boundary={BOUNDARY}"
    return Request("processReferences", "/api/processReferences", media_type, body)


def _mixed_requests(setting: Setting, texts: list[str], pdfs: list[Path]) -> list[Request]:
    """Each knows from the command line what its answer must be."""
    chance, folder = random.Random(0), setting.scratch
    bad = {
        "empty": b"",
        "cut": pdfs[0].read_bytes()[:2000],
        "noise": chance.randbytes(100_000),
        "page": b"<!DOCTYPE html><html><body>Not found</body></html>",
        "large": bytes((MAX_MEGABYTES + 1) << 20),
    }
    for name, content in bad.items():
        (folder / f"{name}.pdf").write_bytes(content)
    files = [*pdfs, *(folder / f"{name}.pdf" for name in bad)]
    results = _results("extract", "--context", "--max-megabytes", MAX_MEGABYTES, *files)
    uploads = [_uploads(file, result) for file, result in zip(files, results, strict=True)]
    lists = [setting.write(f"list{n}.txt", texts[n : n + 20]) for n in range(0, 400, 20)]
    singles = [setting.write(f"one{n}.txt", [text]) for n, text in enumerate(texts[:300])]
    pools = {
        0.5: [
            _citation(text)._replace(is_right=_tei_of(result))
            for text, result in zip(texts, _results("parse", *singles), strict=False)
        ],
        0.15: list(map(_pasted, lists, _results("parse", *lists))),
        0.25: [request for pair in uploads[: len(pdfs)] for request in pair],
        0.1: [own._replace(kind="bad file") for pair in uploads[len(pdfs) :] for own in pair],
    }
    requests = [
        request
        for share, pool in pools.items()
        for request in chance.choices(pool, k=round(share * REQUESTS))
    ]
    chance.shuffle(requests)
    return requests


def _results(*arguments: object) -> list[dict]:
    done = subprocess.run([*OURS, *map(str, arguments)], capture_output=True)
    return list(map(json.loads, done.stdout.splitlines()))


def _uploads(file: Path, result: dict) -> tuple[Request, Request]:
    content, path = file.read_bytes(), f"/api/extract?name={quote(result['source'])}"
    ours, theirs = Request("extract", path, "application/pdf", content), _references(content)
    if result["status"] in ("ok", "no_references"):
        return (
            ours._replace(is_right=lambda status, answer: json.loads(answer) == result),
            theirs._replace(is_right=_tei_of(result)),
        )
    failure = {"detail": result["message"], "status": result["status"]}

    def fails_alike(status: int, answer: bytes) -> bool:
        return status >= 400 and json.loads(answer) == failure

    return ours._replace(is_right=fails_alike), theirs._replace(is_right=fails_alike)


def _pasted(file: Path, result: dict) -> Request:
    def is_right(status: int, answer: bytes) -> bool:
        return json.loads(answer).get("references") == result["references"]

    body = json.dumps({"text": file.read_text("utf-8"), "input": "references"}).encode()
    return Request("parse", "/api/parse", "application/json", body, is_right)


def _tei_of(result: dict) -> Callable[[int, bytes], bool]:
    """Whether each record is there, in order, with its title and its authors' family names."""

    def has(entry: etree._Element, record: dict) -> bool:
        texts = {" ".join(text.split()) for text in entry.itertext()}
        wanted = [record.get("title"), *(name.get("family") for name in record["authors"])]
        return all(" ".join(text.split()) in texts for text in wanted if text)

    def is_right(status: int, answer: bytes) -> bool:
        if status != 200:
            return status == 204 and not result["references"]
        entries, records = (
            list(etree.fromstring(answer).iter("{*}biblStruct")),
            result["references"],
        )
        return len(entries) == len(records) and all(map(has, entries, records))

    return is_right


def _mixed_run(server: Server, requests: list[Request]) -> None:
    def verdict(number: int) -> tuple[str, int]:
        if number == len(requests) // 2:
            server.process.children()[0].kill()
        request = requests[number]
        status, answer, refusals = _patiently(server, request)
        if request.is_right(status, answer):
            return f"right ({request.kind})", refusals
        is_clear = status >= 400 and b"worker was killed" in answer
        return "told of the killed worker" if is_clear else f"WRONG ({request.kind})", refusals

    start = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as clients:
        verdicts, refusals = zip(*clients.map(verdict, range(len(requests))), strict=True)
    name = f"{len(requests):,} mixed requests, {CLIENTS} clients"
    print(f"{name:62}{time.perf_counter() - start:7.2f} s wall")
    print("    " + ", ".join(f"{n:,} {own}" for own, n in sorted(Counter(verdicts).items())))
    print(f"    {sum(refusals):,} sent again after a 503. Memory: {server.memory()}", flush=True)
