import os
import random
import shutil

import pytest
from sealed import casefile, edit, edit_json, new_key, overwrite, save_again

import claimcheck
from claimcheck.archive import bag as bags
from claimcheck.archive import layout, signatures, workers
from claimcheck.archive.reproducing import reproduce
from claimcheck.archive.sealing import seal
from claimcheck.archive.verifying import verify
from claimcheck.checks import KINDS

pytestmark = pytest.mark.usefixtures("no_memo")
SHUFFLED = """\
claim: Group a scores higher than group b.
data: scores.csv
draws: 2000
checks: [{kind: compare, value: x, group: g, groups: [a, b], expect: higher}]
"""


def answers(path, **options):
    (report,) = verify(path, **options)
    return report.intact, report.signature, report.results


def with_a_byte_changed(file, places, rng):
    whole = file.read_bytes()
    for at in places:
        swapped = whole[at : at + 1].swapcase()
        other = swapped[0] if swapped[0] != whole[at] else whole[at] ^ (1 << rng.randrange(7))
        for changed in (bytes([other]), b""):
            overwrite(file, whole[:at] + changed + whole[at + 1 :])
            yield at
    overwrite(file, whole + b"\n")
    yield len(whole)
    overwrite(file, whole)


def test_a_change_of_one_byte_anywhere_is_noticed(case, archive, tmp_path):
    bag, rng = seal(case, archive, key=new_key(tmp_path, "desk")[0]).bag, random.Random(1)
    for file in sorted(path for path in bag.rglob("*") if path.is_file()):
        size = file.stat().st_size
        places = {0, size - 1, *rng.sample(range(size), 3)}
        if file.name == layout.TAG_MANIFEST:
            places |= set(range(60, 80))  # no other file vouches for these two
        if file.name == layout.SIGNATURE:
            places |= {29, 42, 43, 100, *range(size - 34, size - 27)}
        for at in with_a_byte_changed(file, places, rng):
            assert bags.faults(bag) or signatures.check(bag, None)[0] == "bad", (file, at)
    assert answers(bag) == (True, "valid", "identical")


def test_added_missing_and_linked_files_are_named(case, archive):
    bag = seal(case, archive).bag
    (bag / "data/note.txt").write_text("")
    (bag / "data/memo.pdf").unlink()
    (bag / "data/casefile/injuries.csv").unlink()
    (bag / "data/casefile/injuries.csv").symlink_to(case / "injuries.csv")
    (report,) = verify(bag)
    assert report.problems == [
        "data/casefile/injuries.csv has changed.",
        "data/memo.pdf is missing.",
        "data/note.txt was not sealed.",
    ]
    assert report.results == "not_run"


def test_the_three_answers_are_separate(case, archive, tmp_path):
    (key, signers), (other, others) = new_key(tmp_path, "desk"), new_key(tmp_path, "other")
    bag = seal(case, archive, key=key).bag
    assert answers(bag, signers=signers) == (True, "good", "identical")
    assert (signatures.is_by(bag, key), signatures.is_by(bag, other)) == (True, False)
    assert answers(bag, signers=others) == (True, "unknown_signer", "identical")
    edit(bag / "data/memo.html", "A memo", "A note")
    assert answers(bag, signers=signers) == (False, "good", "identical")
    edit(bag / "data/casefile/injuries.csv", "300,40", "300,41")
    save_again(bag)
    assert answers(bag, signers=signers) == (True, "bad", "different")
    (bag / layout.SIGNATURE).unlink()
    assert answers(bag)[1] == "bad"
    signatures.sign(bag, other)
    assert answers(bag, signers=signers)[1] == "unknown_signer"


def test_with_a_list_of_signers_an_unsigned_bag_fails(case, archive, tmp_path):
    bag = seal(case, archive).bag
    assert not verify(bag)[0].problems
    assert verify(bag, signers=new_key(tmp_path, "desk")[1])[0].problems


def test_the_sealed_house_rules_are_the_ones_used(case, archive, tmp_path):
    casefile(tmp_path / "desk", "", {"house-rules.toml": "[thresholds]\nclose = 0.01"})
    (tmp_path / "desk/case.yaml").unlink()
    edit(case / "case.yaml", "2x", "2.2x")
    done = seal(case, archive, templates=tmp_path / "desk")
    assert done.memo.results.verdict.number != claimcheck.evaluate(case).results.verdict.number
    assert (done.bag / "data/templates/house-rules.toml").exists()
    assert answers(archive)[2] == "identical"


def test_other_random_numbers_are_told_from_other_results(tmp_path):
    rng = random.Random(3)
    rows = "".join(f"{g},{rng.gauss(g == 'a', 4):.2f}\n" for g in "ab" * 30)
    case = casefile(tmp_path / "data/casefile", SHUFFLED, {"scores.csv": f"g,x\n{rows}"})
    keys = claimcheck.casefile.from_path(case).keys
    then = claimcheck.evaluate(keys | {"seed": 1000}, folder=case).results
    assert reproduce(tmp_path, then) == ("within_simulation_error", [])

    # No p-value from 2,000 draws has a standard error above 0.012.
    found = then.findings[0].model_copy(update={"p": then.findings[0].p + 0.1})
    answer, differences = reproduce(tmp_path, then.model_copy(update={"findings": (found,)}))
    assert (answer, len(differences)) == ("different", 1)
    assert differences[0].startswith('In check "compare", p was')

    verdict = then.verdict.model_copy(update={"rating": "holds"})
    answer, differences = reproduce(tmp_path, then.model_copy(update={"verdict": verdict}))
    assert answer == "different"
    assert differences[0].startswith("The rating was holds")


def test_an_exact_figure_has_no_simulation_error(case, archive, monkeypatch):
    bag = seal(case, archive).bag
    edit_json(
        bag / layout.RESULTS, lambda r: r["findings"][0]["quantities"]["ratio"].update(value=2.001)
    )
    save_again(bag)
    assert verify(bag)[0].problems == ['In check "rates", ratio was 2.001 and is now 2.']
    monkeypatch.setattr("claimcheck.archive.verifying.__version__", "99")
    assert verify(bag)[0].problems[1].endswith("and this is 99.")


def test_a_changed_method_is_named_and_is_no_failure(case, archive, monkeypatch):
    seal(case, archive)
    monkeypatch.setattr(KINDS["rates"], "revision", KINDS["rates"].revision + 1)
    (report,) = verify(archive)
    assert (report.methods_changed, report.problems) == (["rates"], [])


@pytest.fixture
def mixed(case, archive):
    """Four cases: the second is gutted, and the third is from a newer release."""
    bag = seal(case, archive, name="a").bag
    for name in "bcd":
        shutil.copytree(bag.parent, archive / name)
    for path in (archive / "b/v1").iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    edit_json(archive / "c/v1" / layout.RESULTS, lambda record: record.update(format=2))
    save_again(archive / "c/v1")
    return archive


def check_mixed(reports):
    assert [(report.intact, report.results) for report in reports] == [
        (True, "identical"),
        (False, "not_run"),
        (True, "not_run"),
        (True, "identical"),
    ]
    assert "Upgrade claimcheck" in reports[2].problems[0]


def test_an_archive_is_shared_among_processes_and_carries_on(mixed):
    steps = []
    check_mixed(verify(mixed, jobs=2, progress=steps.append))
    assert steps[-1] == "Verified 4 of 4"


def test_a_dask_cluster_gives_the_same_answers_and_remembers_none(mixed):
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None}
    with LocalCluster(n_workers=1, threads_per_worker=2, processes=False, **local) as cluster:
        check_mixed(verify(mixed, scheduler=cluster.scheduler_address))
        (mixed / "a/v1/data/memo.pdf").unlink()
        assert not verify(mixed, scheduler=cluster.scheduler_address)[0].intact


class Fatal:
    """Ends the process that unpickles it."""

    def __reduce__(self):
        return os._exit, (1,)


def test_a_process_that_dies_costs_only_its_own_bag():
    fatal = Fatal()
    found = dict(workers.each(str, [fatal, 1, 2], jobs=2, scheduler=None))
    assert found == {fatal: None, 1: "1", 2: "2"}
