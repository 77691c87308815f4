import pytest
from playwright.sync_api import sync_playwright

from tests.serving import CHROMIUM


# Not for the session: Playwright's event loop would stay in the way of the other tests.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, server):
    """Opens a page. Any script error, breach of the security policy or request elsewhere fails the test."""
    contexts, faults = [], []

    def open_page(path="/", base=server, **options):
        context = browser.new_context(**{"viewport": {"width": 1100, "height": 800}} | options)
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "console", lambda note: "Content Security Policy" in note.text and faults.append(note.text)
        )
        ours = (base, "data:", "blob:")
        context.on("request", lambda request: request.url.startswith(ours) or faults.append(request.url))
        page = context.new_page()
        page.goto(base + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(visit):
    return visit()
