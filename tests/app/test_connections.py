"""Connections that get nowhere are closed, and slow ones are not."""

import socket
import sys
import time

import pytest

from tests.serving import serving

PATIENCE = 0.2
IMPATIENT = (
    "from inkdigit.app.api import connections; from inkdigit.app.commands.cli import main;"
    f"connections.PATIENCE_SECONDS = {PATIENCE}; main()"
)
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"


@pytest.fixture(scope="module")
def port():
    with serving(command=[sys.executable, "-c", IMPATIENT, "serve"]) as server:
        yield server.port


@pytest.fixture
def line(port):
    with socket.create_connection(("127.0.0.1", port), timeout=30) as connection:
        yield connection


def until_closed(line):
    return b"".join(iter(lambda: line.recv(4096), b""))


@pytest.mark.parametrize("sent", [b"", HEALTH[:30], HEALTH + HEALTH[:30]])
def test_a_connection_without_a_whole_request_is_closed(line, sent):
    line.sendall(sent)
    assert until_closed(line).count(b"200 OK") == sent.count(HEALTH)


def test_headers_that_trickle_in_do_not_keep_it_open(line):
    line.sendall(HEALTH[:30])
    with pytest.raises(ConnectionError):
        for _ in range(600):
            line.sendall(b"a")
            time.sleep(PATIENCE / 4)


def test_a_request_that_takes_long_is_answered(line):
    body = b'{"strokes": [[[10, 10], [70, 10], [35, 110]]]}'
    head = "POST /predict HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\nConnection: close\r\n"
    line.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode())
    time.sleep(4 * PATIENCE)
    line.sendall(body)
    assert b'"digit":7' in until_closed(line)


def test_a_client_that_takes_nothing_of_its_replies_is_dropped(line):
    large = b"GET /static/swagger-ui-bundle.js HTTP/1.1\r\nHost: a\r\n\r\n"
    with pytest.raises(ConnectionError):
        for _ in range(600):
            line.sendall(large)
            time.sleep(PATIENCE / 4)


@pytest.mark.parametrize("pause", [0, 0.02])
@pytest.mark.parametrize("chunked", [False, True])
def test_an_offer_to_upgrade_is_declined_and_its_body_is_read(line, pause, chunked):
    body = b'{"strokes": [[[10, 10], [70, 10], [35, 110]]]}'
    head = b"POST /predict HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\n"
    head += b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
    head += b"Transfer-Encoding: chunked\r\n\r\n" if chunked else b"Content-Length: %d\r\n\r\n" % len(body)
    request = head + (b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body) if chunked else body)
    for piece in (request[:90], head[90:], request[len(head) :] + request):
        line.sendall(piece)
        time.sleep(pause)
    assert until_closed(line).count(b'"digit":7') == 2
