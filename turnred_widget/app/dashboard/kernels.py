"""Kernels that have run the dashboard notebook, and wait for a page."""

import asyncio
import logging
import os
from collections.abc import Coroutine
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
import zmq
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.utils import ApiPath
from traitlets.config import Config
from voila.execute import VoilaExecutor

from turnred_widget.app.installation import DASHBOARD_NOTEBOOK

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
MOST_SOCKETS = 4096


@dataclass(frozen=True)
class Kernel:
    """Its id is random and is never listed, so only the page that was given it can reach it."""

    id: str
    output: dict[str, Any]


class Kernels:
    """Starts and stops kernels in the background, and can end them all at any moment."""

    def __init__(self, folder: Path, log: logging.Logger) -> None:
        self.manager = _manager(folder, log)
        # A private IPYTHONDIR keeps the teacher's start-up scripts out of visitors' kernels.
        self._env = os.environ | {"IPYTHONDIR": str(folder), "OPENBLAS_NUM_THREADS": "1"}
        # If all start at once, all are late. Taking turns, the first visitors play at once.
        self._turns = asyncio.Semaphore(os.cpu_count() or 2)
        self._launching = asyncio.Lock()
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self) -> asyncio.Task[Kernel]:
        return self._in_background(self._start())

    def stop(self, starting: asyncio.Task[Kernel]) -> None:
        self._in_background(self._stop(starting))

    def has_failed(self, starting: asyncio.Task[Kernel]) -> bool:
        """Did it fail to start, or die afterwards?"""
        if not starting.done():
            return False
        return bool(starting.exception()) or starting.result().id not in self.manager

    async def close(self) -> None:
        async with self._launching:  # A launch that is cut short would lose track of its process.
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            await self.manager.shutdown_all(now=True)

    def _in_background(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _start(self) -> Kernel:
        async with self._turns:
            async with self._launching:
                kernel_id = await self.manager.start_kernel(
                    path=ApiPath(""),
                    env=self._env,
                    extra_arguments=["--HistoryManager.enabled=False"],
                )
            try:
                return Kernel(kernel_id, await self._run_notebook(kernel_id))
            except Exception:
                await self._kill(kernel_id)
                raise

    async def _run_notebook(self, kernel_id: str) -> dict[str, Any]:
        """Return the output that shows the dashboard."""
        notebook = nbformat.read(DASHBOARD_NOTEBOOK, as_version=4)  # type: ignore[no-untyped-call]
        manager = self.manager.get_kernel(kernel_id)
        executor = VoilaExecutor(notebook, km=manager, show_tracebacks=True)
        executor.kc = manager.client()
        executor.kc.start_channels(stdin=False, control=False, hb=False)
        try:
            await executor.kc.wait_for_ready(timeout=executor.startup_timeout)
            for index, cell in enumerate(notebook.cells):
                await executor.execute_cell(cell, None, index, store_history=False)
        finally:
            executor.kc.stop_channels()
        view = notebook.cells[-1].outputs[-1].data[WIDGET_VIEW]
        return {"data": {WIDGET_VIEW: view}, "metadata": {}, "trusted": True}

    async def _stop(self, starting: asyncio.Task[Kernel]) -> None:
        await asyncio.wait([starting])
        if not starting.exception():
            await self._kill(starting.result().id)

    async def _kill(self, kernel_id: str) -> None:
        if kernel_id in self.manager:
            # Killing is safe, since the page keeps the game.
            await self.manager.shutdown_kernel(kernel_id, now=True)  # type: ignore[no-untyped-call]


def _manager(folder: Path, log: logging.Logger) -> AsyncMappingKernelManager:
    manager = AsyncMappingKernelManager(  # type: ignore[no-untyped-call]
        log=log,
        root_dir=str(folder),
        connection_dir=str(folder),
        # With no folders to look in, "python3" is this interpreter, which has this package.
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
        allow_tracebacks=False,
        # A restarted kernel would be empty. Reported dead, its page can say so.
        config=Config(KernelRestarter={"restart_limit": 0}),
    )
    if zmq.has("curve"):
        manager.transport_encryption = "auto"  # Against other users of this computer.
    manager.context.set(zmq.MAX_SOCKETS, MOST_SOCKETS)
    return manager
