"""A finished check, and the files that it can be written as."""

import json
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from claimcheck.model.errors import PdfUnavailableError
from claimcheck.model.remarks import Allowance
from claimcheck.model.results import Results
from claimcheck.pipeline.output import FILES, known_formats, write_whole
from claimcheck.render import page, pdf
from claimcheck.render.desk import Desk


@dataclass(frozen=True, repr=False)
class Memo:
    """What `evaluate` returns."""

    results: Results
    desk: Desk

    def to_dict(self) -> dict[str, Any]:
        """The same as `results.json`."""
        found = self.results.model_dump(mode="json")
        return {"format": found.pop("format")} | found

    @cached_property
    def html(self) -> str:
        """The memo as one self-contained page."""
        return page.memo_page(self.results, self.desk)

    @property
    def allowance(self) -> Allowance:
        """The limits that the verdict sets on a story."""
        results, verdict, wording = self.results, self.results.verdict, self.results.wording
        return Allowance(
            findings=results.findings,
            rating=results.rating,
            cause_shown=verdict.cause_shown_by is not None,
            figure_is_fact=verdict.figure_is_fact,
            caveats=wording.caveats,
            sentence=wording.sentence,
            caveat=wording.caveat,
            names=results.claim.names,
            topic=tuple(filter(None, (results.claim.text, results.title))),
        )

    def write(
        self,
        out: str | os.PathLike[str],
        formats: Iterable[str] = tuple(FILES),
        *,
        printer: Callable[[str], bytes] | None = None,
    ) -> list[Path]:
        """Writes the files into the folder `out`, all of them or none.

        Without Pango the others are still written, an earlier PDF is renamed so that it cannot be
        taken for this one's, and `PdfUnavailableError` says what to install.
        """
        wanted, files = known_formats(formats), {}
        if "html" in wanted:
            files["html"] = self.html.encode()
        if "json" in wanted:
            text = json.dumps(self.to_dict(), indent=1, ensure_ascii=False, allow_nan=False)
            files["json"] = f"{text}\n".encode()
        try:
            if "pdf" in wanted:
                files["pdf"] = (printer or pdf.print_page)(self.html)
        except PdfUnavailableError:
            write_whole(Path(out), {FILES[name]: content for name, content in files.items()})
            if (stale := Path(out) / FILES["pdf"]).exists() and files:
                stale.replace(stale.with_name("memo-earlier.pdf"))
            raise
        return write_whole(Path(out), {FILES[name]: files[name] for name in FILES if name in files})

    def _repr_html_(self) -> str:
        """The notebook view: the memo in a frame, so that its styles stay its own."""
        return self.desk.page("notebook.html.j2", memo=self.html)

    def __repr__(self) -> str:
        results = self.results
        return f"<Memo: {results.rating}, {results.action}: {results.wording.sentence}>"
