"""A TCP relay in front of the tests' own PostgreSQL, which loses and delays what passes."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    """`at_commit` is called once, in place of forwarding the next COMMIT. `answering` can be cleared."""

    def __init__(self, database_url):
        self._port = urlsplit(database_url).port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = database_url.replace(f":{self._port}/", f":{self._listener.getsockname()[1]}/")
        self.at_commit = None
        self.refusing = False
        self.answering = threading.Event()
        self.answering.set()
        self._sockets = [self._listener]
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.answering.set()
        for each in self._sockets:
            cut(each)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                if self.refusing:
                    client.close()
                    continue
                server = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [client, server]
                for ends in ((client, server, True), (server, client, False)):
                    ends[1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, target, from_client):
        with suppress(OSError):
            while data := source.recv(65536):
                self.answering.wait()
                if from_client and data.endswith(b"COMMIT\0") and self.at_commit:
                    fault, self.at_commit = self.at_commit, None
                    fault(source, lambda data=data: target.sendall(data))
                else:
                    target.sendall(data)
        cut(target)


def cut(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
