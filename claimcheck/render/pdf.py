"""Prints a page as a tagged PDF. WeasyPrint is imported only here, and only when asked."""

import contextlib
import io
import re
import sys
from functools import cache
from typing import Any

from claimcheck.model.errors import InputError, PdfUnavailableError, Problem
from claimcheck.render.fonts import font_faces, font_file

_VARIANT = "pdf/ua-1"
_DENSITY = re.compile(r'(class="summary density-)([0-3])')
_REMEDIES = {
    "darwin": "Install it with `brew install pango`.",
    "win32": "Install MSYS2, run `pacman -S mingw-w64-x86_64-pango` in its shell, and set "
    r"WEASYPRINT_DLL_DIRECTORIES to C:\msys64\mingw64\bin.",
    "linux": "On Debian or Ubuntu, install it with "
    "`sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0`.",
}


@cache
def engine() -> tuple[Any, Any, Any, Any]:
    """WeasyPrint, with a fetcher that reads no files or addresses, and our fonts loaded."""
    try:
        # Without Pango the import prints its own advice to standard output.
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError:
        remedy = _REMEDIES.get(sys.platform, _REMEDIES["linux"])
        cause = "The PDF was not made, because the Pango library is missing."
        raise PdfUnavailableError(f"{cause} {remedy} Or use --format html,json.") from None
    from weasyprint.text.fonts import FontConfiguration
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    class OwnFontsOnly(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            if url.startswith("font:"):
                return URLFetcherResponse(url, font_file(url.removeprefix("font:")).read_bytes())
            return super().fetch(url, headers)

    fetcher = OwnFontsOnly(allowed_protocols={"data"}, fail_on_errors=True)
    fonts = FontConfiguration()
    faces = weasyprint.CSS(string=font_faces(), font_config=fonts, url_fetcher=fetcher)
    return weasyprint, fetcher, fonts, faces


def print_page(html: str) -> bytes:
    weasyprint = engine()[0]
    try:
        return bytes(_fitted(html).write_pdf(pdf_variant=_VARIANT))
    except weasyprint.urls.FatalURLFetchingError as error:
        cause = f"a template refers to something outside the memo ({error})."
        raise InputError(Problem(cause, "Embed it as a data: URI, or name it logo.svg.")) from None


def _fitted(html: str) -> Any:
    """Lays the memo out, again in smaller type for as long as its summary spills off page one."""
    weasyprint, fetcher, fonts, faces = engine()
    page = weasyprint.HTML(string=html, url_fetcher=fetcher, base_url="memo:/")
    document = page.render(stylesheets=[faces], font_config=fonts, pdf_variant=_VARIANT)
    spills = any("end-of-summary" in later.anchors for later in document.pages[1:])
    smaller = _DENSITY.sub(lambda found: f"{found[1]}{int(found[2]) + 1}", html, count=1)
    return _fitted(smaller) if spills and smaller != html else document
