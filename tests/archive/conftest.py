import pytest
from sealed import casefile

from claimcheck.render import page, pdf


@pytest.fixture
def case(tmp_path):
    return casefile(tmp_path / "Night shifts")


@pytest.fixture
def archive(tmp_path):
    return tmp_path / "archive"


@pytest.fixture
def no_memo(monkeypatch):
    """Drawing and printing take most of a seal's time, and few tests here are about them."""
    monkeypatch.setattr(page, "memo_page", lambda results, desk: "<p>A memo")
    monkeypatch.setattr(pdf, "print_page", lambda html, sources=None: b"%PDF")
