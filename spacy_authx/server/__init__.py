"""The page and the service, on FastAPI. It needs the extra `serve`."""
