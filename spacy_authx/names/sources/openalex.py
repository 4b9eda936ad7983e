"""A work of OpenAlex."""

from typing import Any

from .genres import work_type
from .person_ids import as_orcid
from .record import Record, page_range
from .written_names import inverted_name, person_or_body

_ADDRESS = "https://openalex.org/"


def is_openalex(item: dict[str, Any]) -> bool:
    return "authorships" in item or "publication_year" in item


def openalex_record(work: dict[str, Any]) -> Record:
    numbers = work.get("biblio") or {}
    source = (work.get("primary_location") or {}).get("source") or {}
    kind = work_type(work.get("type_crossref") or work.get("type") or "")
    # Where a work can be fetched is not where it appeared.
    venue = {} if source.get("type") in ("repository", "ebook platform") else source
    is_series = kind == "book" or source.get("type") == "book series"
    fields = {
        "record": (work.get("id") or "").removeprefix(_ADDRESS),
        "title": work.get("title") or work.get("display_name"),
        "year": work.get("publication_year"),
        "series" if is_series else "container": venue.get("display_name"),
        "volume": numbers.get("volume"),
        "issue": numbers.get("issue"),
        "pages": page_range(numbers.get("first_page") or "", numbers.get("last_page") or ""),
        "publisher": source.get("type") != "repository" and source.get("host_organization_name"),
        "doi": work.get("doi"),
    }
    record = Record({field: str(value) for field, value in fields.items() if value}, kind)
    for authorship in work.get("authorships") or ():
        author = authorship.get("author") or {}
        if printed := author.get("display_name") or authorship.get("raw_author_name"):
            name = person_or_body(printed, inverted_name(printed))
            name.orcid = as_orcid(author.get("orcid") or "")
            record.names.append(("author", name))
            if name.given:
                record.counted.append(name)
    return record
