"""The manual's recipe for nginx, where nginx is installed."""

import re
import shutil
import subprocess

import httpx2
import pytest

from tests.app.documents import document, raw
from tests.serving import ROOT, free_port, serving, wait_until_healthy

pytestmark = pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
RECIPE = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/operation.md").read_text("utf-8"), re.DOTALL)[1]
FOLDERS = "".join(
    f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
)
PDF = document(["42"]).replace(b"\n", b"\n%" + b" " * 10**6 + b"\n", 1)  # more than nginx keeps in memory


@pytest.fixture
def proxy(tmp_path):
    """In front of a service that has no root path, and so only the headers to know the proxy by."""
    port, log = free_port(), tmp_path / "errors.log"
    with serving() as server:
        recipe = RECIPE.replace(":8000", f":{server.port}")
        site = f"server {{ listen 127.0.0.1:{port}; {recipe} }}"
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid nginx.pid; error_log {log} warn; events {{}}"
            f"http {{ access_log off; {FOLDERS} {site} }}"
        )
        with subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", log]) as nginx:
            try:
                wait_until_healthy(port, nginx)
                yield f"http://127.0.0.1:{port}/digits", server.url
            finally:
                nginx.terminate()
    assert "temporary file" not in log.read_text()


def test_the_recipe_keeps_the_lab_off_and_uploads_off_the_disk(proxy):
    public, direct = proxy
    assert [httpx2.get(f"{url}/lab").status_code for url in (public, direct)] == [404, 200]
    for content in (PDF, iter([PDF])):  # with a length, and in chunks
        assert httpx2.post(f"{public}/read?format=text", timeout=60, **raw(content)).text == "42\n"
