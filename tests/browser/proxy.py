"""A poor network between the browser and a server on loopback: slow, and able to drop out."""

import queue
import socket
import socketserver
import threading
import time
from contextlib import suppress


class Network(socketserver.ThreadingTCPServer):
    """Use it in a `with` block, and point the browser at `port`."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server_port):
        super().__init__(("127.0.0.1", 0), None)
        self.port = self.server_address[1]
        self.server_port = server_port
        self.round_trip = 0.0  # Seconds added.
        self.is_up = True
        self.connections = set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.drop()
        self.server_close()

    def drop(self):
        """Cut every connection, and refuse new ones until `is_up` is set again."""
        self.is_up = False
        for connection in list(self.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def finish_request(self, request, _address):
        if not self.is_up:
            return
        with socket.create_connection(("127.0.0.1", self.server_port)) as server:
            self.connections |= {request, server}
            answers = threading.Thread(target=self.carry, args=(server, request), daemon=True)
            answers.start()
            self.carry(request, server)
            answers.join()
            self.connections -= {request, server}

    def carry(self, source, target):
        in_flight = queue.SimpleQueue()

        def deliver():
            with suppress(OSError):
                target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                for due, data in iter(in_flight.get, None):
                    time.sleep(max(0, due - time.monotonic()))
                    target.sendall(data)
                target.shutdown(socket.SHUT_RDWR)

        courier = threading.Thread(target=deliver, daemon=True)
        courier.start()
        with suppress(OSError):
            while data := source.recv(2**16):
                in_flight.put((time.monotonic() + self.round_trip / 2, data))
        in_flight.put(None)
        courier.join()
