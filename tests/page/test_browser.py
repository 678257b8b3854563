"""The page in a real Chromium."""

import os
import shutil
from contextlib import contextmanager

import pytest

from tests.cli.clusters import L4, spec, workload
from tests.e2e.programs import MissingProgram
from tests.page.pages import EVERYTHING, HOSTILE, MIXED, hostile_inputs, page_of
from tests.support import write

# The text that lies outside the window, or is wider than its cell.
OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll('.pool, th, td, .answer li')]
    .filter((item) => item.checkVisibility({contentVisibilityAuto: true}))
    .filter((item) => item.clientWidth > 1 && item.scrollWidth > item.clientWidth + 1)
    .map((item) => item.tagName + ' ' + item.textContent.slice(0, 40))"""
WIDTHS = (
    "(parts) => parts.map((part) => part.getBoundingClientRect().width / part.parentNode.getBoundingClientRect().width)"
)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        raise MissingProgram("chromium is not on PATH; install your system's package")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        running = playwright.chromium.launch(executable_path=program, args=flags, chromium_sandbox=not is_root)
        yield running
        running.close()


@contextmanager
def opened(browser, folder, *inputs, **settings):
    """No message may reach the console, and nothing but the page may be requested."""
    path, events = folder / "plan.html", []
    path.write_text(page_of(*inputs))
    with browser.new_context(**settings) as context:
        page = context.new_page()
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", lambda problem: events.append(str(problem)))
        page.on("request", lambda request: events.append(request.url))
        page.goto(path.as_uri())
        yield page
    assert events == [path.as_uri()]


def assert_no_overflow(page, *widths):
    for width in widths:
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(OVERFLOWING) == [], width


def test_nothing_overflows(browser, tmp_path):
    with opened(browser, tmp_path, *EVERYTHING) as page:
        assert_no_overflow(page, 1000, 780, 320)


def test_proportions_schemes_and_print_without_scripts(browser, tmp_path):
    with opened(browser, tmp_path, *MIXED, java_script_enabled=False) as page:
        serving = page.locator(".pool", has=page.get_by_role("heading", name="serving"))
        slices = serving.locator(".device").first.locator(".slice")
        assert slices.all_inner_texts() == ["1g.5gb", "1g.5gb", "1g.5gb", "3g.20gb", "unused"]
        assert slices.evaluate_all(WIDTHS) == pytest.approx([1 / 8, 1 / 8, 1 / 8, 1 / 2, 1 / 8], abs=0.005)
        assert serving.locator(".meter > *").evaluate_all(WIDTHS) == pytest.approx([10 / 24, 1, 4 / 12], abs=0.005)
        assert page.get_by_role("table", name="Workloads against pools").get_by_role("columnheader").count() == 10
        assert not page.locator("#filter").is_visible()

        reason = page.locator("#w8 li").first
        colours = []
        for scheme, media, width in (("light", "screen", 1200), ("dark", "screen", 320), ("dark", "print", 700)):
            page.emulate_media(color_scheme=scheme, media=media)
            assert_no_overflow(page, width)
            assert reason.is_visible()
            assert reason.inner_text() == "train: the pod does not tolerate dedicated=training:NoSchedule"
            colours.append(page.locator("h1").evaluate("(item) => getComputedStyle(item).color"))
        assert colours[0] == colours[2] != colours[1]


def test_hostile_names_are_shown_and_the_policy_holds(browser, tmp_path):
    with opened(browser, tmp_path, *hostile_inputs(tmp_path)) as page:
        assert page.locator("h3").inner_text() == HOSTILE
        assert page.locator("img, #hit").count() == 0
        assert_no_overflow(page, 1200, 320)
        # In a second tab, because the refusal is logged.
        other = page.context.new_page()
        other.goto(page.url)
        add = "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = true'}))"
        assert other.evaluate(f"() => {{ {add}; return 'ran' in window; }}") is False


def test_twenty_pools_and_the_filter(browser, tmp_path):
    pools = {f"pool-with-a-long-name-{at}": f"{L4}, nodes: 200, labels: {{team: t{at}}}" for at in range(20)}
    apps = "".join(workload(f"app-{at}", nodeSelector={"team": f"t{at}"}) for at in range(101))
    write(tmp_path, {"cluster.yaml": spec(**pools), "apps.yaml": apps})
    with opened(browser, tmp_path, tmp_path / "apps.yaml", "--spec", tmp_path / "cluster.yaml") as page:
        page.locator("#w21").scroll_into_view_if_needed()
        assert_no_overflow(page, 360, 1280)
        assert page.locator("th.column:visible").count() == 20
        edges = "(cells) => cells.map((cell) => Math.round(cell.getBoundingClientRect().left))"
        heads, cells = (
            page.locator(f"{row} > *").evaluate_all(edges) for row in (".matrix thead tr", "#w21 tr:first-child")
        )
        assert heads == cells
        page.fill("#filter", "APP-1 fits")
        assert page.locator(".matrix tbody:visible").count() == 11
        assert page.locator("output").inner_text() == "11 of 101"
        page.get_by_role("link", name="75 more workloads without enough room").click()
        assert page.locator(":target th b").inner_text() == "app-26"
        assert page.locator(".matrix tbody:visible").count() == 101
