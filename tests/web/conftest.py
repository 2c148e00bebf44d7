import html
import re

import pytest

from claimcheck.web.app import create_app


class Desk:
    """The workbench without a browser: posts only the boxes that a test names."""

    def __init__(self, root):
        self.root, self.client = root, create_app(root).test_client()

    def write(self, text, **files):
        (self.root / "story").mkdir(exist_ok=True)
        for name, content in {"case_yaml": text, **files}.items():
            (self.root / "story" / name.replace("_", ".")).write_text(content, "utf-8")

    @property
    def text(self):
        return (self.root / "story" / "case.yaml").read_text("utf-8")

    def page(self, step):
        response = self.client.get(f"/{step}?case=story")
        assert response.status_code == 200
        return response.text

    def post(self, step, boxes=(), **more):
        revision = re.search(r'name="revision" value="(\w+)"', self.page(step))[1]
        data = {"revision": revision} | dict(boxes) | more
        return self.client.post(f"/{step}?case=story", data=data, follow_redirects=True)

    def press(self, step, words):
        button = re.search(rf'name="do" value="([^"]+)"[^>]*>{words}', self.page(step))
        return self.post(step, do=html.unescape(button[1]))


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
