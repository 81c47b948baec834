"""The real command, driven in Chromium."""

import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.programs import needs
from tests.samples import EXAMPLES

pytestmark = [needs("chromium"), pytest.mark.xdist_group("browser")]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def address():
    command = [sys.executable, "-m", "pcasteps", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        server.terminate()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, address):
    """At phone width. It must ask nothing of any other address, and raise no error or dialog."""
    page, faults = browser.new_page(viewport={"width": 360, "height": 740}), []
    page.on(
        "request", lambda r: r.url.startswith((address, "data:", "blob:")) or faults.append(r.url)
    )
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on(
        "console", lambda message: "Content Security" in message.text and faults.append(message)
    )
    page.goto(address)
    expect(page.locator("#working")).to_contain_text("92.368")
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.close()
    assert faults == []


def test_pasting_and_choosing_update_the_working_and_the_figure(page):
    figure = page.locator("#working img").get_attribute("src")
    page.get_by_label("Paste from a spreadsheet").fill("x\ty\n4\t11\n8\t4\n13\t5\n7\t14")
    page.locator("#problem").get_by_label("Divisor", exact=False).first.select_option("n-1")
    expect(page.locator("#working")).to_contain_text("30.385")
    assert page.locator("#working img").get_attribute("src") != figure


def test_an_uploaded_file_is_solved(page):
    page.get_by_label("Standardise", exact=True).check()
    page.get_by_label("CSV or xlsx file").set_input_files(EXAMPLES / "usarrests.csv")
    expect(page.locator("#working")).to_contain_text("2.480")
    expect(page.locator("#notes")).to_contain_text("State")


def test_bad_input_is_explained_beside_it_and_kept(page):
    page.locator("#data").fill("x,y\n1,2\n3,tall\n5,6")
    expect(page.locator("#data-error")).to_contain_text('"tall" is not a number')
    expect(page.locator("#data")).to_have_value("x,y\n1,2\n3,tall\n5,6")


def test_a_script_as_a_column_name_stays_text(page):
    names = "<script>alert(1)</script>,<img src=x onerror=alert(2)>"
    page.locator("#data").fill(f"{names}\n1,2\n3,5\n4,4")
    expect(page.locator("#working")).to_contain_text("<script>alert(1)</script>")
    assert page.locator("#working script, #working img[src=x]").count() == 0


@pytest.mark.parametrize(("format", "start"), [("pdf", b"%PDF"), ("latex", b"PK"), ("json", b"{")])
def test_downloading(page, format, start):
    page.locator("#format").select_option(format)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").press("Enter")
    assert download.value.path().read_bytes().startswith(start)


def test_practising_by_keyboard_gives_a_hint_before_the_solution(page):
    page.get_by_role("link", name="Practise").press("Enter")
    expect(page.locator("#question tbody tr")).to_have_count(2)
    rows = [
        row.locator("td").all_text_contents()[1:]
        for row in page.locator("#question tbody tr").all()
    ]
    data = np.array([[float(cell.replace("−", "-")) for cell in row] for row in rows])
    page.get_by_label("Means").focus()
    page.keyboard.type(str(data.mean(axis=1).tolist()))
    page.keyboard.press("Tab")
    page.keyboard.type(str(np.cov(data, ddof=0).round(3).tolist()))
    page.keyboard.press("Enter")
    expect(page.locator("#hint")).to_contain_text("You divided by")
    expect(page.locator("#answers output").first).to_have_text("Right")
    expect(page.locator("#solution")).to_be_empty()
    page.get_by_role("button", name="Show the solution").press("Enter")
    expect(page.locator("#solution")).to_contain_text("Eigenvectors")
