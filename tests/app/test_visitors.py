"""Who gets the teaching pages."""

import pytest
from fastapi import Request
from fastapi.testclient import TestClient

from inkdigit.app.api.service import create_app
from inkdigit.app.api.settings import Settings
from inkdigit.app.api.visitors import is_local

APPS = {lab: create_app(Settings(lab=lab)) for lab in (None, True, False)}


def gets_the_lab(lab=None, host="localhost:8000", address="127.0.0.1", headers=None, root_path=""):
    visitor = TestClient(APPS[lab], root_path=root_path, client=(address, 50000))
    visitor.headers.update({"Host": host, **(headers or {})})
    page = visitor.get(root_path + "/lab")
    signs = {
        page.status_code == 200,
        "serve --lab" not in page.text,
        'href="lab"' in visitor.get(root_path + "/").text,
        visitor.post(root_path + "/lab/plan", json={}).status_code != 404,
    }
    (verdict,) = signs
    return verdict


@pytest.mark.parametrize("host", ["localhost:8000", "LOCALHOST", "127.0.0.1:8000", "[::1]:8000"])
def test_a_browser_on_this_machine_gets_the_lab_unless_it_is_off(host):
    assert gets_the_lab(host=host) and not gets_the_lab(False, host=host)


@pytest.mark.parametrize(
    "visitor",
    [
        {"host": "digits.example"},
        {"host": "127.0.0.1.example"},
        {"host": "localhost.example"},
        {"host": "digits.example@localhost/"},
        {"host": "["},
        {"address": "192.0.2.1"},
        {"root_path": "/digits"},
        *(
            {"headers": {name: "x"}}
            for name in ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via")
        ),
    ],
    ids=str,
)
def test_anyone_else_gets_it_only_where_it_is_on(visitor):
    assert gets_the_lab(True, **visitor) and not gets_the_lab(**visitor)


@pytest.mark.parametrize("version, local", [("1.1", True), ("1.0", False)])
def test_an_unconfigured_nginx_is_known_by_its_version_of_http(version, local):
    scope = {
        "type": "http",
        "path": "/",
        "headers": [(b"host", b"127.0.0.1:8000")],
        "client": ("127.0.0.1", 1),
    }
    assert is_local(Request(scope | {"http_version": version})) == local
