"""Headless Chromium, for the tests of the report's page."""

import json
import os
import shutil
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlencode

from conftest import require

# Without these, Chromium itself goes to the network as it starts.
QUIET = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def start_chromium():
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    require(program and driver, "chromium and chromium-driver")
    require(find_spec("selenium"), "python3-selenium")
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    options.binary_location = program
    for flag in QUIET + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(driver), options=options)


class Page:
    def __init__(self, driver):
        self.driver = driver
        self.opened = set()
        self.requests()

    def open(self, path, width=1300, **link):
        size = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        address = Path(path).resolve().as_uri()
        self.opened.add(address)
        self.driver.get("about:blank")
        self.driver.get(f"{address}#{urlencode(link)}")

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def settle(self):
        """Waits until the page has followed a change of its address or size."""
        self.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(arguments[0])))"
        )

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, selector):
        element = self.find(selector)
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()
        self.settle()

    def press(self, *keys):
        """The keys are pressed together, and named as in selenium's Keys."""
        from selenium.webdriver import Keys

        self.driver.switch_to.active_element.send_keys(*(getattr(Keys, key) for key in keys))
        self.settle()

    def choose(self, selector, text):
        from selenium.webdriver.support.select import Select

        Select(self.find(selector)).select_by_visible_text(text)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.run(script, selector)

    def faces(self, selector):
        """The cards that lie face up there, sorted."""
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.dataset.face)"
        return sorted(self.run(script, f"{selector} [data-face]"))

    def overflows(self):
        return self.run("const e = document.documentElement; return e.scrollWidth > e.clientWidth")

    def requests(self):
        """The addresses asked for since the last call, other than Chromium's own."""
        log = self.driver.get_log("performance")
        events = [json.loads(entry["message"])["message"] for entry in log]
        sent = [
            event["params"] for event in events if event["method"] == "Network.requestWillBeSent"
        ]
        return {
            request["request"]["url"]
            for request in sent
            if request["documentURL"].startswith("file:")
        }
