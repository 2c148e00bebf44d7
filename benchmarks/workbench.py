"""Times an edit in the workbench, from posting the form to having the new memo, over HTTP.

Usage: python benchmarks/workbench.py
"""

import html
import itertools
import re
import tempfile
import threading
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import ProxyHandler, build_opener

import ordinary_memo
from speed import CASE, Work, process, scores, side_by_side

from claimcheck.web.app import address, create_app, listen
from claimcheck.web.guards import Guard


def editing(folder: Path) -> Work:
    """Each call changes a key, so that no memo is ever reused."""
    guard = Guard(create_app(folder))
    server = listen(guard, 0)
    threading.Thread(target=server.run, daemon=True).start()
    step, numbers = f"{address(server, guard.token)}check?case=.", itertools.count(1)
    fetch = build_opener(ProxyHandler({})).open
    page = fetch(step).read().decode()

    def edit() -> None:
        nonlocal page
        label = f"score {next(numbers)}"
        revision = re.search(r'name="revision" value="(\w+)"', page)[1]
        form = urlencode({"revision": revision, "checks.0.label": label})
        page = fetch(step, form.encode()).read().decode()
        memo = html.unescape(re.search(r'data-document="([^"]+)"', page)[1])
        assert label in fetch(urljoin(step, memo)).read().decode()

    return edit


def main() -> None:
    print(f"{'':<44}{'Peer':>11}{'claimcheck':>11}{'Ratio':>10}")
    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryDirectory() as out:
        folder = Path(name)
        (folder / "case.yaml").write_text(CASE, encoding="utf-8")
        scores(folder, 2_000)
        cold = process(ordinary_memo.__file__, folder / "scores.csv", Path(out) / "ordinary")
        side_by_side("An edit in the workbench, against a rerun", editing(folder), cold, runs=5)


if __name__ == "__main__":
    main()
