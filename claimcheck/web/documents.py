"""What a case produces: the memo as a page and as a PDF, and the story marked up."""

import io

from flask import Blueprint, Response, abort, request, send_file

from claimcheck.draft.page import as_page
from claimcheck.draft.report import Report
from claimcheck.draft.story import Piece, Story
from claimcheck.model.errors import InputError
from claimcheck.pipeline import Memo
from claimcheck.render.pdf import print_page
from claimcheck.web.bench import bench
from claimcheck.web.case import OpenCase

routes = Blueprint("documents", __name__)
_OWN_PAGE = (
    "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; "
    "frame-ancestors 'self'"
)


def _checked() -> tuple[OpenCase, Memo]:
    case = bench().open(request.args["case"])
    if case.memo is None:
        raise InputError(*case.problems)
    return case, case.memo


def _page(html: str | bytes, policy: str = "") -> Response:
    return Response(html, headers={"Content-Security-Policy": f"{_OWN_PAGE}; {policy}"})


@routes.get("/memo.html")
def memo() -> Response:
    return _page(_checked()[1].html, "script-src 'unsafe-inline'")


@routes.get("/memo.pdf")
def pdf() -> Response:
    case, found = _checked()
    name = f"{case.folder.name}-memo.pdf"
    return send_file(io.BytesIO(print_page(found.html)), as_attachment=True, download_name=name)


@routes.get("/story.html")
def story() -> Response:
    case, found = _checked()
    text = bench().stories.get(case.folder, "")
    prose = Story.of([Piece(text, 0)], text)
    return _page(as_page(Report.of(case.words("story"), prose, found.allowance, found.desk)))


@routes.get("/sealed/<path:bag>/<any('memo.html', 'memo.pdf'):name>")
def sealed(bag: str, name: str) -> Response:
    """A bag may have come from anywhere, so its page is given no scripts and no origin."""
    archive = bench().archive
    file = (archive / bag.replace("\0", "") / "data" / name).resolve()
    if not file.is_relative_to(archive) or not file.is_file():
        abort(404)
    if name == "memo.pdf":
        return send_file(io.BytesIO(file.read_bytes()), as_attachment=True, download_name=name)
    return _page(file.read_bytes(), "sandbox")
