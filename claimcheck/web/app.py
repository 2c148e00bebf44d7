"""Puts the workbench together, and serves it on the loopback address."""

import logging
from pathlib import Path
from typing import Any

from flask import Flask, render_template, send_file
from flask.typing import ResponseReturnValue
from jinja2 import FileSystemLoader
from waitress.server import create_server
from werkzeug.exceptions import HTTPException

from claimcheck.model.bundled import bundled
from claimcheck.model.errors import InputError, PdfUnavailableError, Problem
from claimcheck.render.desk import Desk
from claimcheck.render.fonts import font_file
from claimcheck.web import documents, home, pages
from claimcheck.web.bench import Bench
from claimcheck.web.guards import Guard, protected
from claimcheck.web.words import Words, with_examples

MOST_UPLOADED = 500_000_000
_MOST_TYPED = 4_000_000
_LOOPBACK = "127.0.0.1"


def create_app(root: Path, *, archive: Path | None = None, templates: Path | None = None) -> Flask:
    if not root.is_dir():
        remedy = "Give the folder that holds your cases, or make it first."
        raise InputError(Problem("there is no such folder.", remedy, place=str(root)))
    own, words = bundled("templates") / "web", Words(Desk(templates))
    app = Flask(__name__, static_folder=own / "static")
    app.jinja_loader = FileSystemLoader([own, own.parent])
    app.config.update(
        MAX_CONTENT_LENGTH=MOST_UPLOADED, MAX_FORM_MEMORY_SIZE=_MOST_TYPED, MAX_FORM_PARTS=20_000
    )
    app.jinja_options = {"autoescape": True, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(words=words, say=words.desk.say, most_uploaded=MOST_UPLOADED)
    app.jinja_env.filters["with_examples"] = with_examples
    root = root.resolve()
    app.extensions["bench"] = Bench(root, (archive or root / "archive").resolve(), words)
    for part in (home, pages, documents):
        app.register_blueprint(part.routes)
    app.add_url_rule("/fonts/<any(sans, 'sans-bold', serif):name>", "font", _font)
    for kind in (HTTPException, InputError, PdfUnavailableError):
        app.register_error_handler(kind, _trouble)
    app.after_request(protected)
    return app


def _font(name: str) -> ResponseReturnValue:
    return send_file(font_file(name), "font/ttf", max_age=86_400)


def _trouble(error: Exception) -> ResponseReturnValue:
    status = (error.code or 500) if isinstance(error, HTTPException) else 422
    said = "" if isinstance(error, HTTPException) else str(error)
    return render_template("trouble.html.j2", status=status, said=said), status


def listen(guard: Guard, port: int) -> Any:
    """A server that is ready to `run`. Port 0 takes any that is free."""
    # Requests are answered one at a time, so they queue: charts share matplotlib's global
    # settings, and a save must not overtake another.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        return create_server(
            guard, host=_LOOPBACK, port=port, threads=1, max_request_body_size=MOST_UPLOADED
        )
    except OSError as error:
        cause = f"port {port} cannot be used ({error.strerror})."
        raise InputError(Problem(cause, "Choose another with --port, or leave it out.")) from None


def address(server: Any, secret: str | None) -> str:
    return f"http://{_LOOPBACK}:{server.effective_port}/{secret}/"
