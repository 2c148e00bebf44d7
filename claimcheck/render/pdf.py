"""Prints a page as PDF/A-3 and PDF/UA-1. WeasyPrint is imported only here, and only when asked."""

import base64
import contextlib
import io
import logging
import re
import sys
import threading
from collections.abc import Mapping
from functools import cache
from typing import Any

from claimcheck.model.errors import InputError, PdfUnavailableError, Problem
from claimcheck.render.fonts import font_faces, font_file

WITHOUT_PDF = " Or use --format html,json."
_VARIANT = "pdf/a-3a"
# WeasyPrint declares one standard. This declares the other, and describes its property as PDF/A
# requires of any that it does not define (ISO 19005-3, 6.6.2.3).
_ALSO_UA = b"""<rdf:Description rdf:about="" xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/"
 pdfuaid:part="1"/>
<rdf:Description rdf:about="" xmlns:pdfaExtension="http://www.aiim.org/pdfa/ns/extension/"
 xmlns:pdfaSchema="http://www.aiim.org/pdfa/ns/schema#"
 xmlns:pdfaProperty="http://www.aiim.org/pdfa/ns/property#">
<pdfaExtension:schemas><rdf:Bag><rdf:li rdf:parseType="Resource">
<pdfaSchema:schema>PDF/UA identification</pdfaSchema:schema>
<pdfaSchema:namespaceURI>http://www.aiim.org/pdfua/ns/id/</pdfaSchema:namespaceURI>
<pdfaSchema:prefix>pdfuaid</pdfaSchema:prefix>
<pdfaSchema:property><rdf:Seq><rdf:li rdf:parseType="Resource">
<pdfaProperty:name>part</pdfaProperty:name>
<pdfaProperty:valueType>Integer</pdfaProperty:valueType>
<pdfaProperty:category>internal</pdfaProperty:category>
<pdfaProperty:description>The part of ISO 14289 that is met</pdfaProperty:description>
</rdf:li></rdf:Seq></pdfaSchema:property>
</rdf:li></rdf:Bag></pdfaExtension:schemas></rdf:Description>
"""
# Pages share one set of fonts, and Pango's font maps are not safe across threads.
_ONE_AT_A_TIME = threading.Lock()
_DENSITY = re.compile(r'(class="summary density-)([0-3])')
_CHART = re.compile(r"(?<=data:image/svg\+xml;base64,)[\w+/=]+")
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
        raise PdfUnavailableError(f"{cause} {remedy}{WITHOUT_PDF}") from None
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


def print_page(html: str, sources: Mapping[str, bytes] | None = None) -> bytes:
    """`sources` are files to attach, by name."""
    weasyprint = engine()[0]
    attached = [
        weasyprint.Attachment(string=content, name=name, description=name, relationship="Source")
        for name, content in sorted((sources or {}).items())
    ]
    try:
        with _ONE_AT_A_TIME:
            options = {"pdf_variant": _VARIANT, "attachments": attached, "finisher": _declare_ua}
            return bytes(_fitted(html).write_pdf(**options))
    except weasyprint.urls.FatalURLFetchingError as error:
        cause = f"a template refers to something outside the memo ({error})."
        raise InputError(Problem(cause, "Embed it as a data: URI, or name it logo.svg.")) from None


def print_for_archive(html: str, sources: Mapping[str, bytes]) -> bytes:
    """Both standards forbid a character that no font has, so any is given by its code point."""
    unprintable: dict[int, str] = {}

    def note(record: logging.LogRecord) -> bool:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            code = ord(str(record.args[0]))
            unprintable[code] = f"[U+{code:04X}]"
        return True

    def in_chart(found: re.Match[str]) -> str:
        svg = base64.b64decode(found[0]).decode(errors="surrogateescape").translate(unprintable)
        return base64.b64encode(svg.encode(errors="surrogateescape")).decode()

    log = logging.getLogger("weasyprint")
    log.addFilter(note)
    try:
        printed = print_page(html, sources)
    finally:
        log.removeFilter(note)
    if not unprintable:
        return printed
    return print_page(_CHART.sub(in_chart, html.translate(unprintable)), sources)


def _declare_ua(document: Any, pdf: Any) -> None:
    """Validators read only the first RDF block, so the declaration has to go inside it."""
    metadata = pdf.objects[int(pdf.catalog["Metadata"].split()[0])]
    metadata.stream[0] = metadata.stream[0].replace(b"</rdf:RDF>", _ALSO_UA + b"</rdf:RDF>", 1)


def _fitted(html: str) -> Any:
    """Lays the memo out, again in smaller type for as long as its summary spills off page one."""
    weasyprint, fetcher, fonts, faces = engine()
    page = weasyprint.HTML(string=html, url_fetcher=fetcher, base_url="memo:/")
    document = page.render(stylesheets=[faces], font_config=fonts, pdf_variant=_VARIANT)
    spills = any("end-of-summary" in later.anchors for later in document.pages[1:])
    smaller = _DENSITY.sub(lambda found: f"{found[1]}{int(found[2]) + 1}", html, count=1)
    return _fitted(smaller) if spills and smaller != html else document
