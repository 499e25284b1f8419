import mimetypes
import re
from pathlib import Path

import pytest
import websocket

from tests.support.command import refusal
from tests.support.data import PROJECT
from webapp.app import create_app
from webapp.config import Config, read_public_url

NEW_SET = {"weights": {"center": 1}, "origin": {}, "may_rename": True}


@pytest.mark.parametrize(
    "host", ["evil.example", "localhost.evil.example", "evil.example@localhost", "localhost:x"]
)
def test_a_foreign_host_is_refused(server, host):
    assert server.get("/", headers={"Host": host}).status_code == 400
    with pytest.raises(websocket.WebSocketBadStatusException, match="400"):
        server.raw_socket(host=host, origin=f"http://{host}")


@pytest.mark.parametrize("origin", ["http://evil.example", "null", "http://127.0.0.1:1"])
def test_a_foreign_origin_is_refused(server, origin):
    assert server.get("/", headers={"Origin": origin}).status_code == 403
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        server.raw_socket(origin=origin)


def test_the_servers_own_pages_may_connect(server):
    assert server.get("/", headers={"Host": f"localhost:{server.port}"}).ok
    link = server.raw_socket(origin=server.url)
    assert link.recv().startswith("0{")
    link.close()


def test_a_form_on_another_site_cannot_post(server):
    def post(**options):
        return server.request("POST", "/api/weights/connect-four/sets", **options).status_code

    assert post(json=NEW_SET, headers={"Sec-Fetch-Site": "cross-site"}) == 403
    assert post(data='{"weights": {}, "origin": {}}', headers={"Content-Type": "text/plain"}) == 415
    assert (
        post(json=NEW_SET, headers={"Origin": server.url, "Sec-Fetch-Site": "same-origin"}) == 201
    )


@pytest.mark.parametrize("path", ["/", "/nowhere", "/static/icon.svg", "/health", "/socket.io/"])
def test_no_response_can_be_framed_or_run_foreign_scripts(server, path):
    policy = server.get(path).headers["Content-Security-Policy"]
    assert "unsafe" not in policy
    assert "frame-ancestors 'none'" in policy
    assert "default-src 'self'" in policy


@pytest.mark.parametrize("header", ["X-Forwarded-For", "Forwarded", "X-Real-IP"])
def test_a_proxy_cannot_publish_the_local_data_by_mistake(server, header):
    answer = server.get("/games", headers={header: "192.0.2.1"})
    assert (answer.status_code, "--public-url" in answer.text) == (400, True)


@pytest.mark.parametrize("port", ["", ":8400"])
def test_the_manuals_proxy_cannot_publish_the_local_data_whatever_host_is_asked_for(server, port):
    manual = (PROJECT / "docs" / "hosting.md").read_text("utf-8")
    values = {"server_name": "games.example.org", "remote_addr": "192.0.2.1"}
    values["http_host"] = f"localhost{port}"
    lines = re.findall(r"proxy_set_header (\S+) \$(\w+);", manual)
    headers = {name: values[it] for name, it in lines if it in values}
    assert "--public-url" in server.get("/games", headers=headers).text


def test_a_proxy_that_adds_no_header_is_known_by_the_missing_port(server):
    assert "through a proxy" in server.get("/games", headers={"Host": "localhost"}).text


@pytest.mark.parametrize("path", ["css/base.css", "js/ready.js", "icon.svg"])
def test_a_file_keeps_its_type_whatever_the_machine_calls_it(tmp_path, path):
    mimetypes.add_type("application/x-wrong", suffix := Path(path).suffix)
    answer = create_app(Config(data=tmp_path)).test_client().get(f"/static/{path}")
    known = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
    assert answer.mimetype == known[suffix]


def test_a_shared_server_answers_to_its_public_name_alone(shared_server):
    def status(**headers):
        return shared_server.visitor().get("/", headers=headers).status_code

    assert status(Host="class.test", Origin="http://class.test") == 200
    assert status(Origin="http://class.test") == 200
    assert status(Host="evil.example") == 400
    assert status(Host="class.test", Origin="http://evil.example") == 403


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Games.Example.org:443/ ", "https://games.example.org"),
        ("http://games.example.org:8400", "http://games.example.org:8400"),
        ("https://büro.example", "https://xn--bro-hoa.example"),
    ],
)
def test_a_public_url_is_read_as_a_browser_writes_it(typed, origin):
    assert read_public_url(typed) == origin


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--public-url", "games.example.org"], "must be like"),
        (["--public-url", "https://example.org/games"], "no path"),
        (["--public-url", "https://example.org:x"], "must be like"),
        (["--limit", "tabs=5"], "--host or --public-url"),
        (["--host", "0.0.0.0", "--limit", "tab=5"], "Did you mean 'tabs'"),
        (["--host", "0.0.0.0", "--limit", "tabs=many"], "tabs must be a whole number"),
    ],
)
def test_bad_hosting_options_are_refused(options, words):
    assert words in refusal("serve", *options)
