"""The workbench in real Chromium, served as `claimcheck serve` serves it. Figures are invented."""

import http.server
import shutil
import threading
from types import SimpleNamespace

import openpyxl
import pypdf
import pytest
from cases import EXAMPLES, ROOT, program
from playwright.sync_api import expect, sync_playwright

import claimcheck
from claimcheck.web import app
from claimcheck.web.guards import Guard

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
    "--host-resolver-rules=MAP rebound.test 127.0.0.1",
]
PATIENCE = 60_000
TYPED = """\
# Counted twice.
claim: Night-shift workers were injured more often than day-shift workers.
checks:
  - kind: rates
    groups: {Night shift: 48/400, Day shift: 36/600}  # from the log
"""
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    chromium, root = program("chromium"), tmp_path_factory.mktemp("cases")
    guard = Guard(flask := app.create_app(root))
    server = app.listen(guard, 0)
    threading.Thread(target=server.run, daemon=True).start()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        yield SimpleNamespace(
            root=root,
            guard=guard,
            config=flask.config,
            server=server,
            home=app.address(server, guard.token),
            context=browser.new_context(
                viewport={"width": 1280, "height": 720},
                permissions=["clipboard-read", "clipboard-write"],
            ),
        )


@pytest.fixture
def page(served):
    page, faults = served.context.new_page(), []
    page.set_default_timeout(PATIENCE)
    page.on("pageerror", lambda fault: faults.append(fault))
    yield page
    page.close()
    assert not faults


def memo(page):
    return page.frame_locator("iframe:not(.loading)")


def opened(served, page, name, step="check"):
    (served.root / name).mkdir()
    (file := served.root / name / "case.yaml").write_text(TYPED, "utf-8")
    page.goto(f"{served.home}{step}?case={name}")
    return file


def messy_workbook(path):
    book = openpyxl.Workbook()
    for row in (
        ["Injuries by depot (invented)"],
        [],
        ["Depot", "Shift", "Workers", "Injured"],
        *(["North", "Day", 400, 20], ["North", "Night", "1,200", 130]),
        *(["South", "Day", 350, 18], ["South", "night ", 300, 33]),
        *(["East", "Day", 50, "–"], ["East", "Night", 100, 13]),
        ["Total", None, 2400, 214],
        ["Source: the company's log"],
    ):
        book.active.append(row)
    book.save(path)
    return path


def test_a_messy_workbook_becomes_a_pdf(served, page, tmp_path):
    asked, workbook = [], messy_workbook(tmp_path / "Injuries 2026.xlsx")
    page.on("request", lambda request: asked.append(request.url))
    page.goto(served.home)
    page.locator("[type=file]").set_input_files(workbook)
    expect(page.locator("td.fault")).to_have_text(["1,200", "–"])
    expect(page.locator(".remark.settle")).to_contain_text(["cell C5", "cell D8"])
    page.get_by_role("button", name="Decimals have a point").click()
    expect(page.locator("td.fault")).to_have_text(["–"])
    page.get_by_role("button", name="It means zero").click()
    expect(page.locator("td.fault")).to_have_count(0)
    page.get_by_role("link", name="Next: claim").click()
    page.get_by_label("The claim", exact=False).first.fill(
        "Night had a higher injury rate than Day."
    )
    page.get_by_role("link", name="Next: check").click()
    page.locator("[value='kind rates']").click()
    expect(memo(page).locator(".action")).to_contain_text("Report further")
    page.get_by_role("button", name="These are right").click()
    expect(memo(page).locator(".action")).to_contain_text("Publish")
    page.get_by_role("link", name="Finish").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the PDF").click()
    printed = " ".join(pypdf.PdfReader(download.value.path()).pages[0].extract_text().split())
    # Night: 130 + 33 + 13 of 1,200 + 300 + 100. Day: 20 + 18 + 0 of 400 + 350 + 50.
    assert "176 of 1,600" in printed
    assert "38 of 800" in printed
    page.get_by_role("button", name="Copy: Headline").click()
    expect(page.get_by_role("button", name="Copy: Headline")).to_have_text("Copied")
    folder = served.root / "injuries-2026"
    headline = claimcheck.evaluate(folder).results.wording.headline
    assert page.evaluate("navigator.clipboard.readText()") == headline
    assert (folder / workbook.name).read_bytes() == workbook.read_bytes()
    assert all(url.startswith((served.home, "data:")) for url in asked)


def test_a_poll_from_typed_numbers_by_keyboard(served, page):
    page.goto(served.home)
    page.keyboard.type("Ames leads Boyd.")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.locator("[value='kind poll']").press("Enter")
    page.locator("[name='checks.0.n']").fill("1,000")
    page.locator("[name='checks.0.shares']").first.focus()
    for text in ("Ames", "48%", "Boyd", "45%"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    expect(memo(page).locator(".action")).to_contain_text("unproven")
    lead = claimcheck.evaluate(served.root / "ames-leads-boyd").results.findings[0].quantities
    assert lead["lead"].value == pytest.approx(0.03)


SAVE_EVERY_STEP = """async (address) => {
  const statuses = [], seen = new Set([address]);
  for (const step of seen) {
    const text = await (await fetch(step)).text();
    const page = new DOMParser().parseFromString(text, "text/html");
    for (const link of page.querySelectorAll("#steps a, #tabs a:not(:last-child)")) {
      seen.add(link.getAttribute("href"));
    }
    const body = new FormData(page.getElementById("case"));
    statuses.push((await fetch(step, {method: "POST", body})).status);
  }
  return statuses;
}"""


def test_every_example_is_opened_saved_and_unchanged(served, page):
    page.goto(served.home)
    expect(page.locator("[name=example]")).to_have_count(len(EXAMPLES))
    for name in EXAMPLES:
        file = shutil.copytree(ROOT / "casefiles" / name, served.root / name) / "case.yaml"
        before = file.read_bytes()
        statuses = page.evaluate(SAVE_EVERY_STEP, f"/{served.guard.token}/check?case={name}")
        assert len(statuses) >= 7
        assert set(statuses) == {200}, name
        assert file.read_bytes() == before, name


def test_a_wrong_value_is_shown_beside_its_field_and_the_rest_is_kept(served, page):
    file = opened(served, page, "wrong")
    claimed = page.get_by_label("The number claimed")
    page.get_by_label("What is being measured").fill("injury <b>")
    page.get_by_text("More options").click()
    page.locator("[id='checks.0.called:0:0']").fill("half a row")
    claimed.fill("lots")
    expect(page.locator("[id='checks.0.claimed'] .problem")).to_contain_text('"lots"')
    expect(claimed).to_be_focused()
    expect(claimed).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_label("What is being measured")).to_have_value("injury <b>")
    expect(page.locator("[id='checks.0.called:0:0']")).to_have_value("half a row")
    claimed.fill("2x")
    expect(memo(page).locator(".answers")).to_contain_text("2x")
    expect(page.locator(".problem")).to_have_count(0)
    assert file.read_text("utf-8").startswith(TYPED)


def test_a_change_on_disk_is_followed_and_never_overwritten(served, page):
    file = opened(served, page, "shared", "claim")
    file.write_text(TYPED.replace("more often", "far more often"), "utf-8")
    expect(memo(page).locator(".said").first).to_contain_text("far more often")
    page.route("**/version?*", lambda route: route.abort())
    file.write_text(TYPED, "utf-8")
    page.get_by_label("Who says so").fill("The union")
    expect(page.locator("#conflict")).to_contain_text("changed elsewhere")
    expect(page.get_by_label("Who says so")).to_have_value("The union")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("body:not(.busy) #status")).to_have_text("Not saved")
    assert file.read_text("utf-8") == TYPED


def test_it_listens_on_loopback_and_needs_its_token_and_its_host(served, page):
    assert served.server.socket.getsockname()[0] == "127.0.0.1"
    for address in (
        served.home.replace(f"{served.guard.token}/", ""),
        served.home.replace(served.guard.token, served.guard.token[:-1] + "é"),
        served.home.replace("127.0.0.1", "rebound.test"),
    ):
        assert page.goto(address).status == 403
    ticket = app.address(served.server, served.guard.ticket)
    assert page.goto(ticket).url == served.home
    assert page.goto(ticket).status == 403
    assert not served.context.cookies()


def test_another_site_cannot_post_even_with_the_token(served, page):
    class OtherSite(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            form = f'<form method=post action="{served.home}"><button name=claim value=Planted>'
            self.wfile.write(f"<html>{form}".encode())

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), OtherSite) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{other.server_port}/")
        with page.expect_response(served.home) as answer:
            page.get_by_role("button").click()
        other.shutdown()
    assert answer.value.status == 403
    assert not (served.root / "planted").exists()


def test_nothing_outside_its_folder_is_served(served, page, tmp_path):
    (tmp_path / "case.yaml").write_text(TYPED, "utf-8")
    (served.root / "linked").symlink_to(tmp_path)
    (served.root / "inner").mkdir()
    (served.root / "inner" / "case.yaml").symlink_to(tmp_path / "case.yaml")
    for path in (
        *(
            f"memo.html?case={name}"
            for name in (tmp_path, f"../{tmp_path.name}", "linked", "inner")
        ),
        "static/..%2Fbase.html.j2",
        "sealed/..%2Flinked/memo.html",
        "check?case=%00",
    ):
        assert page.goto(served.home + path).status == 404, path


def test_a_large_upload_is_refused(served, page, monkeypatch):
    monkeypatch.setitem(served.config, "MAX_CONTENT_LENGTH", 2000)
    large = {"name": "large.csv", "mimeType": "text/csv", "buffer": b"a,b\n1,2\n" * 1000}
    page.goto(served.home)
    page.locator("[type=file]").set_input_files(large)
    expect(page.get_by_role("heading")).to_have_text("That is too large to send")
    assert not (served.root / "large").exists()
    assert served.server.adj.max_request_body_size == app.MOST_UPLOADED
