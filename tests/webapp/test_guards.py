import pytest
import websocket

SOCKET = "/socket.io/?EIO=4&transport=websocket"
NEW_SET = {"weights": {"center": 1}, "origin": {}, "may_rename": True}


def open_socket(server, **options):
    return websocket.create_connection(
        f"ws://127.0.0.1:{server.port}{SOCKET}", timeout=10, **options
    )


@pytest.mark.parametrize(
    "host", ["evil.example", "localhost.evil.example", "evil.example@localhost", "localhost:x"]
)
def test_a_foreign_host_is_refused(server, host):
    assert server.get("/", headers={"Host": host}).status_code == 400
    with pytest.raises(websocket.WebSocketBadStatusException, match="400"):
        open_socket(server, host=host, origin=f"http://{host}")


@pytest.mark.parametrize("origin", ["http://evil.example", "null", "http://127.0.0.1:1"])
def test_a_foreign_origin_is_refused(server, origin):
    assert server.get("/", headers={"Origin": origin}).status_code == 403
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        open_socket(server, origin=origin)


def test_the_servers_own_pages_may_connect(server):
    assert server.get("/", headers={"Host": f"localhost:{server.port}"}).ok
    link = open_socket(server, origin=server.url)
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


def test_pages_cannot_be_framed_or_run_foreign_scripts(server):
    policy = server.get("/").headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in policy
    assert "default-src 'self'" in policy
