"""The application: its routes, and what stands between them and a request."""

from pathlib import Path

from fastapi import Depends, FastAPI
from starlette.types import ASGIApp

from ..batch.job import release
from . import reading_routes, workspace_routes
from .access import Access, require_token
from .bodies import BodyLimits
from .description import describe
from .engine import Engine
from .grobid import routes as grobid_routes
from .guard import Guard
from .page_files import add_page
from .problems import answer_failures
from .slots import Slots
from .workspaces import Workspaces

SPARE_UPLOADS = 24  # beside those that the workers are reading


def create_app(engine: Engine, access: Access, index: Path | None = None) -> ASGIApp:
    app = FastAPI(
        title="spacy-authx",
        version=release(),
        openapi_url="/api/openapi.json",
        # FastAPI's viewers load their scripts from another site.
        docs_url=None,
        redoc_url=None,
        # With the right variables in the environment, it would report on requests to a collector.
        telemetry={"auto_configure": False, "logs": False, "metrics": False, "tracing": False},
        redirect_slashes=False,
    )
    app.state.engine, app.state.access = engine, access
    app.state.workspaces, app.state.index = Workspaces(index), index
    app.state.uploads = Slots(engine.size + SPARE_UPLOADS, "The server is busy with uploads.")
    app.include_router(grobid_routes.router)
    app.include_router(reading_routes.router)
    app.include_router(workspace_routes.router, dependencies=[Depends(require_token)])
    add_page(app)
    answer_failures(app)
    describe(app)
    # Outside the framework, they also cover its answer to a crash.
    return BodyLimits(Guard(app, access))
