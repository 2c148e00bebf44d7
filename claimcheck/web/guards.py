"""Keeps the workbench to the person who started it.

The token is the first part of every path, and not a cookie, because a browser would send a
cookie to every other port of this machine too.
"""

import secrets
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.utils import redirect
from werkzeug.wrappers import Request, Response

_HOSTS = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """`ticket` leads to the token once. It is for a browser's command line, which others see."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self.token = secrets.token_urlsafe(24)
        self.ticket: str | None = secrets.token_urlsafe(24)

    def __call__(self, environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        return self._answerer(environ)(environ, respond)

    def _answerer(self, environ: WSGIEnvironment) -> WSGIApplication:
        host, origin = environ.get("HTTP_HOST", ""), Request(environ).origin
        first, _, rest = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        if host.partition(":")[0] not in _HOSTS:
            return _refusal("The workbench answers only at 127.0.0.1.")
        if origin not in (None, f"http://{host}"):
            return _refusal("The workbench answers only its own pages.")
        if self.ticket and secrets.compare_digest(first.encode(), self.ticket.encode()):
            self.ticket = None
            return redirect(f"/{self.token}/")
        if not secrets.compare_digest(first.encode(), self.token.encode()):
            return _refusal("Open the whole address that `claimcheck serve` printed this time.")
        environ.update(SCRIPT_NAME=f"/{self.token}", PATH_INFO=f"/{rest}")
        return self._app


def _refusal(why: str) -> Response:
    return protected(Response(why, 403, mimetype="text/plain"))


def protected(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
