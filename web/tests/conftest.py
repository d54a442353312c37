"""Drives the real program's studio in Chromium, at a phone's width and at a desktop's."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

PROJECT = Path(__file__).parents[2]
PROGRAM = Path(os.environ.get("ODDSMITH", PROJECT / "target/debug/oddsmith")).resolve()
DEVICES = {
    "phone": {
        "viewport": {"width": 360, "height": 740},
        "has_touch": True,
        "is_mobile": True,
        "color_scheme": "dark",
    },
    "desktop": {"viewport": {"width": 1440, "height": 900}},
}
PATIENCE_MILLISECONDS = 60_000
UNLABELLED = """[...document.querySelectorAll("button, input, select, textarea, a")].filter(
  (own) => !(own.ariaLabel || own.labels?.length || own.textContent.trim())).length"""

expect.set_options(timeout=PATIENCE_MILLISECONDS)


class Studio:
    """A running studio, with a tab open on it."""

    def __init__(self, folder, context):
        self.folder, self.context, self.errors, self.port = folder, context, [], "0"
        self.start()

    def start(self):
        words = [PROGRAM, "studio", self.folder, "--port", self.port, "--no-open"]
        self.program = subprocess.Popen(words, stdout=subprocess.PIPE, text=True)
        self.address = self.program.stdout.readline().strip()
        self.page = self.new_tab()

    def stop(self):
        for page in self.context.pages:
            page.close()
        self.program.terminate()
        self.program.communicate()

    def new_tab(self):
        page = self.context.new_page()
        page.on("console", lambda message: self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.goto(self.address)
        return page

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def choose(self, menu, item):
        self.button(menu).click()
        self.button(item).click()

    def go(self, screen):
        self.check_screen()
        self.page.get_by_role("navigation").get_by_role("link", name=screen).click()

    def new_game_file(self, example):
        self.choose("Studio menu", "New dice game…")
        self.field("Example").select_option(example)
        self.button("Create").click()
        expect(self.field("Game")).to_have_value(f"{example}.toml")

    def check_screen(self):
        """Nothing sticks out sideways, and every control has a name."""
        width = self.page.viewport_size["width"]
        assert self.page.evaluate("document.documentElement.scrollWidth") <= width
        assert self.page.evaluate(UNLABELLED) == 0


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(params=DEVICES)
def studio(request, browser, tmp_path):
    with browser.new_context(**DEVICES[request.param]) as context:
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        studio = Studio(tmp_path, context)
        try:
            yield studio
            studio.check_screen()
            assert studio.errors == []
        finally:
            studio.stop()
