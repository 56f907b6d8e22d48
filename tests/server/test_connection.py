"""The wire, given what no editor should send."""

from tests.server.client import Client


def test_what_is_no_message_is_passed_over():
    with Client() as client:
        for body in (b"[]", b"7", b"null", b"{}", b"{", b'{"jsonrpc": "2.0"}', b"\xff"):
            client.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        client.notify("sayso/focus", ["not", "an", "object"])
        client.notify("$/cancelRequest", {"id": 99})
        client.open("file:///a.py", "")
        client.say("count equals one")
        assert client.text.strip() == "count = 1"


def test_the_server_ends_when_told_to():
    with Client() as client:
        assert client.request("shutdown", None) is None
        client.notify("exit", None)
        assert client.process.wait(60) == 0
