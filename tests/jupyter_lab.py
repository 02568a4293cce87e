"""The real JupyterLab, in a real browser."""

import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from shogicount.cli import main


def free_port():
    """Tests run side by side, so each server needs a port of its own."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until_listening(server, port):
    for _ in range(1200):
        assert server.poll() is None, "JupyterLab has stopped."
        with socket.socket() as caller:
            if caller.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    pytest.fail("JupyterLab did not start.")


def kill_with_kernels(server):
    """Asked to stop, JupyterLab now and then waits for ever on a kernel that has already gone."""
    with suppress(psutil.NoSuchProcess):
        for kernel in psutil.Process(server.pid).children(recursive=True):
            kernel.kill()
    server.kill()


@pytest.fixture
def lab(tmp_path, browser):
    """The address of a JupyterLab on loopback, with the lessons, and with settings of its own."""
    main(["notebooks", str(tmp_path / "course")])
    settings = tmp_path / "settings" / "@jupyterlab" / "notebook-extension" / "tracker.jupyterlab-settings"
    settings.parent.mkdir(parents=True)
    settings.write_text('{"windowingMode": "none"}')  # Draw the cells that are out of view too.
    folders = {"CONFIG": "config", "DATA": "data", "RUNTIME": "runtime"}
    env = os.environ | {f"JUPYTER_{name}_DIR": str(tmp_path / folder) for name, folder in folders.items()}
    env |= {f"JUPYTERLAB_{name}_DIR": str(tmp_path / name.lower()) for name in ("SETTINGS", "WORKSPACES")}
    port = free_port()
    options = [
        *("--no-browser", "--allow-root", "--expose-app-in-browser"),
        *("--ip=127.0.0.1", f"--port={port}", "--ServerApp.port_retries=0"),
        *("--LabApp.news_url=", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    env["JUPYTER_TOKEN"] = secrets.token_hex()
    with subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options], cwd=tmp_path / "course", env=env
    ) as server:
        try:
            wait_until_listening(server, port)
            yield f"http://127.0.0.1:{port}/lab/tree/{{}}?token={env['JUPYTER_TOKEN']}"
        finally:
            kill_with_kernels(server)


def opened(browser, address):
    page = browser.new_page(viewport={"width": 1100, "height": 900})
    page.goto(address + "&reset")
    page.wait_for_function(
        "() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'",
        timeout=120_000,
    )
    return page
