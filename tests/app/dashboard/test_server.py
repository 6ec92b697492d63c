"""The real server and its kernels, as a client other than our page finds them."""

import json
import signal
import sys

import psutil
import pytest
import websocket

from tests.app.dashboards import Visitor, frame, is_running, message, run_dashboard
from tests.browser.harness import wait_until


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classroom")
    (folder / "marks.txt").write_text("private marks")
    with run_dashboard(folder) as running:
        running.folder = folder
        yield running


@pytest.fixture(scope="module")
def visitor(server):
    visitor = Visitor(server)
    visitor.get_page()
    visitor.connect()
    visitor.open_game("?seed=7")
    yield visitor
    visitor.close()


def undo_stack_after_a_press(visitor):
    """A kernel takes messages in order, so the answer also shows that it is past the others."""
    visitor.tell("games", {"do": "start_over"})
    visitor.wait_for("show")
    press = {"do": "press", "cell": [1, 2]}
    visitor.tell("_screen", {"client": "test", "first": 1, "actions": [press]})
    record = json.loads(visitor.wait_for("keep")["record"])
    return json.loads(record["games"]["turnred"])["undo_stack"]


def test_it_and_its_kernels_listen_on_loopback_only(server, visitor):
    family = [psutil.Process(server.process.pid), *server.kernel_processes().values()]
    sockets = [socket for member in family for socket in member.net_connections()]
    assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_a_visitor_can_run_no_code(server, visitor):
    evidence = server.folder / "ran"
    code = {"code": f"open({str(evidence)!r}, 'w').close()", "silent": False}
    visitor.send(message("execute_request", code))
    visitor.send(message("execute_request", code, channel="control"))
    visitor.socket.send(json.dumps(message("execute_request", code)))
    assert undo_stack_after_a_press(visitor) == [[1, 2]]
    assert not evidence.exists()


def test_malformed_messages_are_ignored(server, visitor):
    for noise in (b"", b"\xff" * 64, frame(message("comm_msg", {}))[:-3]):
        visitor.socket.send_binary(noise)
    visitor.socket.send("{")
    visitor.send(message("shutdown_request", {"restart": False}, channel="control"))
    for content in (None, 7, [], {"do": None}, {"client": "x", "first": 1, "actions": [[], {}]}):
        visitor.tell("games", content)
        visitor.tell("_screen", content)
    assert undo_stack_after_a_press(visitor) == [[1, 2]]
    assert "Traceback" not in server.printed


@pytest.mark.parametrize(
    "path",
    [
        "/marks.txt",
        "/files/marks.txt",
        "/voila/files/marks.txt",
        "/api/contents/marks.txt",
        "/voila/api/contents",
        "/voila/tree",
        "/voila/render/dashboard.ipynb",
        "/api/kernels",
        "/api/sessions",
        "/api/terminals",
        "/assets/0/turnred/../server.py",
        "/assets/0/turnred/%2e%2e/server.py",
        "/assets/0/{folder}/marks.txt",
    ],
)
def test_a_visitor_can_read_no_file_and_list_no_kernel(server, visitor, path):
    response = visitor.request(path.format(folder=server.folder.as_posix()))
    assert response.status == 404
    assert b"private marks" not in response.body


def test_a_visitor_can_neither_start_nor_stop_a_kernel_by_request(server, visitor):
    kernel = visitor.config["kernelId"]
    assert visitor.request("/api/kernels", "POST", "{}").status == 404
    assert visitor.request(f"/api/kernels/{kernel}", "DELETE").status == 405
    visitor.request(f"/voila/api/shutdown/{kernel}?ticket=wrong", "POST")
    assert undo_stack_after_a_press(visitor) == [[1, 2]]
    assert list(server.kernel_processes()) == [kernel]


def test_without_a_token_another_sites_name_is_refused(server, visitor):
    assert Visitor(server).request("/", headers={"Host": "school.example"}).status == 403
    url = f"{server.origin}/api/kernels/{visitor.config['kernelId']}/channels"
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        websocket.create_connection(url.replace("http", "ws"), origin="http://school.example")


def test_with_a_host_nothing_is_given_without_the_token(tmp_path):
    with run_dashboard(tmp_path, "--host=127.0.0.1", "--students=1") as server:
        (kernel,) = server.kernel_processes()
        student, stranger = Visitor(server), Visitor(server)
        stranger.config = {"baseUrl": "/", "kernelId": kernel}
        for path in ("/", "/?token=", "/?token=wrong", "/?token=%C3%A9", "/?token=%ff"):
            assert stranger.request(path).status in (400, 403)
        student.get_page(server.link.removeprefix(server.origin))
        assert student.config["kernelId"] == kernel
        assert stranger.request(f"/api/kernels/{kernel}").status == 403
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            stranger.connect()
        assert "Traceback" not in server.printed


@pytest.mark.skipif(sys.platform == "win32", reason="these are POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_no_process_is_left_after_a_stop(tmp_path, monkeypatch, name):
    """One kernel is in play, and another is starting."""
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with run_dashboard(tmp_path, "--students=1") as server:
        player, latecomer = Visitor(server), Visitor(server)
        player.get_page()
        player.connect()
        latecomer.connection.request("GET", "/")
        wait_until(lambda: len(server.kernel_processes()) == 2, "a second kernel")
        family = psutil.Process(server.process.pid).children(recursive=True)
        assert list(tmp_path.glob("turnred-*"))

        server.process.send_signal(getattr(signal, name))
        status = server.process.wait(60)
        if name == "SIGKILL":  # The server had no say, so each kernel must notice by itself.
            wait_until(lambda: not any(map(is_running, family)), "the kernels to end", 30)
        else:
            assert (status, list(filter(is_running, family))) == (0, [])
            assert not list(tmp_path.glob("turnred-*"))
            assert "Traceback" not in server.printed
