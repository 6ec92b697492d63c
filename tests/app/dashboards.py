"""Run `turnred dashboard`, and visit it without a browser: for the tests and the benchmark."""

import http.client
import json
import re
import uuid
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import psutil
import websocket
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)

from tests.browser.harness import free_port, serve, wait_until

TURNRED = ["-m", "turnred_widget"]
PARTS = ("header", "parent_header", "metadata", "content")


class Server:
    def __init__(self, process, origin):
        self.process = process
        self.origin = origin
        wait_until(lambda: "Ctrl-C" in self.printed or process.poll() is not None, "the link", 300)
        assert process.poll() is None, self.printed
        self.link = re.search(r"http://\S+", self.printed)[0]

    @property
    def printed(self):
        return self.process.log.read_text(errors="replace")

    def kernel_processes(self):
        """The running kernels, by id."""
        found = {}
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):
                if match := re.search(r"kernel-([\w-]+)\.json", " ".join(child.cmdline())):
                    found[match[1]] = child
        return found


@contextmanager
def run_dashboard(folder, *options, command=TURNRED, port=None):
    port = port or free_port()
    origin = f"http://127.0.0.1:{port}"
    arguments = [*command, "dashboard", "--no-browser", f"--port={port}", *options]
    with serve(arguments, folder, f"{origin}/no-such-page") as process:
        yield Server(process, origin)


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def message(kind, content, channel="shell"):
    header = {"msg_type": kind, "msg_id": uuid.uuid4().hex, "session": "test", "version": "5.3"}
    return dict(zip(PARTS, (header, {}, {}, content), strict=True), channel=channel)


def frame(message):
    """A message in the binary form that browsers use."""
    parts = [json.dumps(message[part]).encode() for part in PARTS]
    return serialize_msg_to_ws_v1([*parts, *message.get("buffers", [])], message["channel"])


class Visitor:
    """Says to the server what a browser says, and draws nothing."""

    def __init__(self, server):
        self._host = urlsplit(server.origin).netloc
        self.connection = http.client.HTTPConnection(self._host, timeout=300)
        self._cookie = ""
        self.socket = None
        self.config = {}
        self.widgets = {}

    def request(self, path, method="GET", body=None, headers=None):
        headers = {"Cookie": self._cookie, **(headers or {})}
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        response.body = response.read()
        self._cookie = response.getheader("Set-Cookie", self._cookie).partition(";")[0]
        return response

    def get_page(self, path="/"):
        response = self.request(path)
        assert response.status == 200, response.status
        self.config = json.loads(re.search(rb'"application/json">(.*?)</script>', response.body)[1])

    def connect(self, kernel_id=None):
        kernel = f"{self.config['baseUrl']}api/kernels/{kernel_id or self.config['kernelId']}"
        self.socket = websocket.create_connection(
            f"ws://{self._host}{kernel}/channels?session_id={uuid.uuid4()}",
            subprotocols=["v1.kernel.websocket.jupyter.org"],
            cookie=self._cookie,
            timeout=120,
        )
        comm = {"comm_id": uuid.uuid4().hex, "target_name": "jupyter.widget.control", "data": {}}
        self.send(message("comm_open", comm) | {"metadata": {"version": "1.0.0"}})
        self.send(message("comm_msg", comm | {"data": {"method": "request_states"}}))
        states = self._receive_until("update_states")["states"]
        self.widgets = {comm_id: widget["state"] for comm_id, widget in states.items()}

    def open_game(self, query=""):
        """Return once the kernel has sent every widget of the game, and has said to show it."""
        self.tell("games", {"do": "open", "query": query, "record": None})
        self.wait_for("show")

    def send(self, message):
        self.socket.send_binary(frame(message))

    def comm_id(self, trait):
        """The id of the newest widget that has this trait."""
        return [comm_id for comm_id, state in self.widgets.items() if trait in state][-1]

    def tell(self, trait, content):
        data = {"method": "custom", "content": content}
        self.send(message("comm_msg", {"comm_id": self.comm_id(trait), "data": data}))

    def wait_for(self, action):
        while (content := self._receive_until("custom")["content"])["do"] != action:
            pass
        return content

    def _receive_until(self, method):
        while True:
            _, parts = deserialize_msg_from_ws_v1(self.socket.recv())
            content = json.loads(parts[3])
            data = content.get("data", {})
            if "state" in data:
                self.widgets.setdefault(content["comm_id"], {}).update(data["state"])
            if data.get("method") == method:
                return data

    def close(self):
        if self.socket:
            self.socket.close(websocket.STATUS_GOING_AWAY, timeout=1)
        self.connection.close()
