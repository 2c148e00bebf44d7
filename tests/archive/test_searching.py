import hashlib
import random
import re
import shutil
from typing import get_args
from urllib.parse import unquote

import pytest
from sealed import CASE, ROWS, casefile, edit

from claimcheck import InputError
from claimcheck.archive.index import INDEX, RATINGS, search
from claimcheck.archive.sealing import seal
from claimcheck.archive.signing_off import now
from claimcheck.model.remarks import Rating

OTHER = """\
claim: {text: "The covid-19 ward's rate is 3% higher <b>", by: City council, date: 2024-02-29}
checks: [{kind: rates, groups: {Ward: 31/1000, Rest: 30/1000}, expect: higher}]
"""
NIGHT, WARD = ["night-shifts/v2", "night-shifts/v1"], ["東-ward/v1"]


@pytest.fixture
def filled(case, archive, tmp_path, no_memo):
    seal(case, archive)
    edit(case / "injuries.csv", "300,40", "300,41")
    seal(case, archive, reason="A misprint in the log.")
    seal(casefile(tmp_path / "東 ward", OTHER), archive)
    return archive


def bags(archive, *words, **filters):
    return [hit.bag for hit in search(archive, *words, **filters).hits]


def test_each_way_of_searching(filled, case):
    for words, expected in {
        "injury WORKER": NIGHT,
        "munoz O'Brien": NIGHT,
        "covid-19 3%": WARD,
        '"twice as often"': NIGHT,
        '"often as twice"': [],
        "coun*": WARD,
        "misprint": NIGHT[:1],
        "night OR covid": [],
        "night &": NIGHT,
    }.items():
        assert bags(filled, words) == expected, words
    assert (bags(filled, claimant="council"), bags(filled, claimant="night")) == (WARD, [])
    assert bags(filled, rating="Unproven") == bags(filled, date="2024-02") == WARD
    assert (len(bags(filled, kind="rates")), bags(filled, kind="compare")) == (3, [])
    assert len(bags(filled, since=now()[:4], until=now()[:10])) == 3
    assert bags(filled, until="2020") == bags(filled, since="2999-01") == []
    assert bags(filled, data=str(case / "injuries.csv")) == NIGHT[:1]
    assert bags(filled, data=hashlib.sha256(ROWS.encode()).hexdigest()[:8]) == NIGHT[1:]
    assert bags(filled, data=search(filled, "covid").hits[0].fingerprint) == WARD
    assert [hit.latest for hit in search(filled, "night").hits] == [2, 2]

    rng, index = random.Random(1), (filled / INDEX).read_bytes()
    pieces = [*"\"'*:^(){}-+,;%\\ \0\udc80", "NEAR", "NOT", "claimant", "night"]
    for _ in range(100):
        typed = "".join(rng.choices(pieces, k=rng.randrange(1, 6)))
        assert set(bags(filled, typed, claimant=typed)) <= {*NIGHT, *WARD}
    assert (filled / INDEX).read_bytes() == index


def test_the_index_always_follows_the_bags(filled):
    everything = search(filled)
    whole = (filled / INDEX).read_bytes()
    for content in (b"", b"not a database" * 100, whole[: len(whole) // 2]):
        (filled / INDEX).write_bytes(content)
        assert search(filled) == everything
    (filled / INDEX).unlink()
    (filled / INDEX).mkdir()  # none can be written
    assert search(filled) == everything
    (filled / INDEX).rmdir()
    search(filled)
    shutil.move(filled / "東-ward", filled / "copied")
    edit(filled / "night-shifts/v1/data/results.json", "{", "")
    assert sorted(bags(filled)) == ["copied/v1", "night-shifts/v2"]
    assert search(filled, "covid").unreadable == ["night-shifts/v1"]


def test_the_catalogue_links_to_every_version_and_escapes_text(filled):
    page = (filled / "index.html").read_text("utf-8")
    links = {unquote(link) for link in re.findall(r'href="([^"]+)"', page)}
    assert {f"{bag}/data/memo.html" for bag in NIGHT + WARD} <= links
    assert all((filled / link).is_file() for link in links)
    assert "3% higher &lt;b&gt;" in page
    assert "A misprint in the log." in page


def test_a_page_that_is_not_the_catalogue_is_left_alone(tmp_path, archive, no_memo):
    archive.mkdir()
    (archive / "index.html").write_text("Ours")
    assert seal(casefile(tmp_path / "story", CASE), archive).is_new
    assert (archive / "index.html").read_text() == "Ours"


def test_bad_filters_are_explained(tmp_path):
    for filters, message in (
        ({"rating": "false"}, "Choose from"),
        ({"since": "2026-13"}, "Write it like"),
        ({"data": "nothing.csv"}, "neither a file nor a hash"),
    ):
        with pytest.raises(InputError, match=message):
            search(tmp_path, **filters)
    assert not list(tmp_path.iterdir())
    assert get_args(Rating) == RATINGS
