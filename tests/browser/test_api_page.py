from playwright.sync_api import expect


def test_the_api_page_needs_no_other_host_and_can_call_the_api(visit):
    page = visit("/docs")
    operation = page.locator("#operations-default-predict")
    operation.get_by_text("Classify one digit").click()
    operation.get_by_role("button", name="Try it out").click()
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text('"digit": 7')
