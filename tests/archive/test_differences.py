import random

import pytest
from sealed import ROWS, contents, edit

from claimcheck import InputError
from claimcheck.archive.differences import Change, compare
from claimcheck.archive.row_changes import row_changes
from claimcheck.archive.sealing import seal

pytestmark = pytest.mark.usefixtures("no_memo")


def changes(before, after):
    def source(lines):
        rows = [line.split(",") for line in lines]
        return lambda: ([str(at) if at > 1 else "(row)", *row] for at, row in enumerate(rows, 1))

    return row_changes(source(before), source(after))


def test_revised_data_give_the_changes_and_a_draft_correction(case, archive, tmp_path):
    bag = seal(case, archive).bag
    before = contents(archive)
    (tmp_path / "download (1).csv").write_text(ROWS.replace("300,40", "300,4"))
    found = compare(bag, tmp_path / "download (1).csv")
    assert found.tables["injuries"]["examples"] == ["Row 2 (North, Night): injured was 40, now 4"]
    assert Change("rating", "holds", "contradicted") in found.verdict
    # 72 of 600 has become 36 of 600, which is the day shift's 66 of 1,100.
    ratio = next(change for change in found.numbers if "ratio of the rates" in change.what)
    assert (ratio.before[:4], ratio.after[:4]) == ("2.00", "1.00")
    for words in ("72 of 600", "36 of 600", "from “holds” to “contradicted”"):
        assert words in found.correction
    assert contents(archive) == before


def test_two_versions_differ_in_wording_and_give_the_reason(case, archive):
    first = seal(case, archive).bag
    edit(case / "case.yaml", "were injured", "were hurt")
    found = compare(first, seal(case, archive, reason="we misquoted the claim").bag)
    assert (found.tables, found.numbers, found.verdict) == ({}, [], [])
    assert [line[0] for line in found.casefile] == ["-", "+"]
    assert "We misquoted the claim." in found.correction


def test_a_file_saved_another_way_needs_no_correction(case, archive):
    bag = seal(case, archive).bag
    assert not compare(bag, case).any
    head, *rows = ROWS.splitlines()
    (case / "injuries.csv").write_text("\n".join([head, *reversed(rows)]).replace(",", ";"))
    found = compare(bag.parent, case)
    assert (len(found.inputs), found.tables, found.correction) == (1, {}, "")


def test_unusable_data_and_damaged_versions_are_refused(case, archive, tmp_path):
    bag = seal(case, archive).bag
    (tmp_path / "new.csv").write_text(ROWS.replace("injured", "hurt"))
    with pytest.raises(InputError, match=r'(?s)cannot be run on this data.*no column "injured"'):
        compare(bag, tmp_path / "new.csv")
    edit(bag / "data/results.json", "holds", "fragile")
    with pytest.raises(InputError, match="damaged"):
        compare(bag, case)


def test_rows_are_paired_by_key_wherever_they_move():
    found = changes(["year,n,old", "2019,5,", "2020,6,"], ["year,n,new", "2021,6,", "2019,7,"])
    assert (found.columns_added, found.columns_removed) == (["new"], ["old"])
    assert found.examples == [
        "Row 2 is new: 2021, 6",
        "Row 3 (2019): n was 5, now 7",
        "The old row 3 is gone: 2020, 6",
    ]


def test_without_a_key_rows_are_paired_by_number():
    found = changes(["g,x", "a,1", "a,1", "a,1"], ["g,x", "a,1", "a,2", "a,1"])
    assert found.examples == ["Row 3: x was 1, now 2"]


def test_the_counts_account_for_every_row():
    rng = random.Random(1)
    for _ in range(200):
        old, new = (
            [f"{rng.randrange(6)},{rng.randrange(2)}" for _ in range(rng.randrange(1, 8))]
            for _ in range(2)
        )
        found = changes(["k,x", *old], ["k,x", *new])
        lost = sum(max(0, old.count(row) - new.count(row)) for row in set(old))
        assert found.rows_removed + found.rows_changed == lost
        assert found.rows_added - found.rows_removed == len(new) - len(old)
