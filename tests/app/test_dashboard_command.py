"""From the dashboard's options to its seats, its port and its link."""

import socket

import pytest

from turnred_widget.app.dashboard import server
from turnred_widget.app.ports import listen_from
from turnred_widget.cli import main


@pytest.fixture
def plan_for(monkeypatch):
    """Run the command up to the point of serving, and return its plan."""
    monkeypatch.delenv("JUPYTER_TOKEN", raising=False)
    plans = []

    def record(plan, sockets):
        for listener in sockets:
            with listener:
                assert listener.getsockname()[0] == "127.0.0.1"
        plans.append(plan)

    def run(*options):
        assert main(["dashboard", "--port=0", *options]) == 0
        return plans.pop()

    monkeypatch.setattr(server, "serve", record)
    return run


def test_by_default_it_opens_a_browser_on_loopback_with_no_token(plan_for):
    plan = plan_for()
    assert server.links(plan, 8866) == ["http://127.0.0.1:8866/"]
    assert plan.open_browser
    assert not plan_for("--no-browser").open_browser


def test_a_host_brings_a_fresh_token(plan_for, monkeypatch):
    monkeypatch.setenv("JUPYTER_TOKEN", "")
    first, second = (plan_for("--host=127.0.0.1").token for _ in range(2))
    assert first != second
    assert len(first) >= 20


def test_the_token_can_be_chosen(plan_for, monkeypatch):
    monkeypatch.setenv("JUPYTER_TOKEN", "room 4&b")
    plan = plan_for("--host=127.0.0.1", "--base-url=games")
    assert server.links(plan, 80) == ["http://127.0.0.1:80/games/?token=room+4%26b"]


@pytest.mark.parametrize(
    ("options", "seats"),
    [([], 40), (["--students=30"], 40), (["--students=50"], 60), (["--max-visitors=3"], 3)],
)
def test_the_number_of_seats(plan_for, options, seats):
    assert plan_for(*options).seats == seats


@pytest.mark.parametrize(
    ("host", "shown"), [("0.0.0.0", ["192.0.2.1", "192.0.2.2"]), ("::1", ["[::1]"])]
)
def test_a_link_names_an_address_that_can_be_visited(host, shown, monkeypatch):
    monkeypatch.setattr(server, "public_ips", lambda: ["192.0.2.1", "192.0.2.2"])
    plan = server.Plan(host=host, base_url="/", token="t", students=0, seats=1, open_browser=False)
    assert server.links(plan, 80) == [f"http://{name}:80/?token=t" for name in shown]


def test_a_busy_usual_port_gives_way_to_another():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        (listener,) = listen_from("127.0.0.1", taken.getsockname()[1])
        with listener:
            assert listener.getsockname() != taken.getsockname()
