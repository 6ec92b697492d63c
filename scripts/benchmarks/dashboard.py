"""A class of 30 opens the dashboard at the same moment, with and without `--students 30`.

Each time runs from that moment until the last visitor has reached a stage:

- "Served": it has the page, which is sent only once a kernel of its own has run the dashboard.
- "Dealt": it has also fetched every script and style sheet that Chromium fetches with an empty
  cache, connected to its kernel, asked for `?seed=N`, and received every widget of that game.

The visitors are threads that speak a browser's protocol over loopback, on the server's cores. They
draw nothing, since in a class each browser has a computer of its own. Memory is that of the server
and its kernels with all 30 games open: PSS where the system reports it, which shares out the
libraries that they have in common, and otherwise RSS.
"""

import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.report import Row, duration
from tests.app.dashboards import Server, Visitor, run_dashboard
from tests.browser.harness import launch_chromium

CLASS = 30
TARGET_SECONDS = 2
PEER = "without --students"


@dataclass(frozen=True)
class Rush:
    start_up: float
    served: float
    dealt: float
    megabytes: float


def run() -> Iterator[Row]:
    assets = assets_of_a_first_visit()
    if assets is None:
        yield Row(f"Dashboard, {CLASS} visitors", "needs Chromium", target=f"{TARGET_SECONDS} s")
        return
    warm, cold = rush(assets, f"--students={CLASS}"), rush(assets)
    work = f"Dashboard, {CLASS} visitors at once"
    yield Row(
        f"{work}: all served (the page, with a running kernel)",
        *beside(warm.served, cold.served),
        f"under {TARGET_SECONDS} s",
        warm.served < TARGET_SECONDS,
    )
    yield Row(
        f"{work}: all dealt (also {len(assets)} uncached files each, and the game's widgets)",
        *beside(warm.dealt, cold.dealt),
    )
    yield Row(
        f"{work}: memory of the server and kernels",
        f"{warm.megabytes:,.0f} MB",
        f"{PEER}: {cold.megabytes:,.0f} MB",
    )
    yield Row(
        f"Dashboard, from the command to the link, with --students {CLASS}",
        duration(warm.start_up),
        f"{PEER}: {duration(cold.start_up)}",
    )


def beside(warm: float, cold: float) -> tuple[str, str, str]:
    return duration(warm), f"{PEER}: {duration(cold)}", f"{cold / warm:,.1f}×"


def assets_of_a_first_visit() -> list[str] | None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = launch_chromium(playwright)
        if browser is None:
            return None
        with browser, run_dashboard(folder) as server:
            page, urls = browser.new_page(), []
            page.on("request", lambda request: urls.append(request.url))
            page.goto(server.link)
            page.locator(".turnred-grid button").first.wait_for()
    return [urlsplit(url).path for url in urls if "/assets/" in url]


def rush(assets: list[str], *options: str) -> Rush:
    began = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder, run_dashboard(folder, *options) as server:
        start_up = time.perf_counter() - began
        visitors = [Visitor(server) for _ in range(CLASS)]
        bell = threading.Barrier(CLASS)

        def visit(number: int) -> tuple[float, float, float]:
            visitor, query = visitors[number], f"?seed={number}"
            bell.wait()
            arrived = time.perf_counter()
            visitor.get_page(f"/{query}")
            served = time.perf_counter()
            for path in assets:
                assert visitor.request(path, headers={"Accept-Encoding": "gzip"}).status == 200
            visitor.connect()
            visitor.open_game(query)
            return arrived, served, time.perf_counter()

        with ThreadPoolExecutor(CLASS) as pool:
            arrived, served, dealt = zip(*pool.map(visit, range(CLASS)), strict=True)
        memory = megabytes(server)
        for visitor in visitors:
            visitor.close()
    return Rush(start_up, max(served) - min(arrived), max(dealt) - min(arrived), memory)


def megabytes(server: Server) -> float:
    family = [psutil.Process(server.process.pid), *server.kernel_processes().values()]
    sizes = [member.memory_full_info() for member in family]
    return sum(getattr(size, "pss", size.rss) for size in sizes) / 1e6
