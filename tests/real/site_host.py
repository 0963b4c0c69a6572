"""A web server for the tests that visit the site."""

import threading
from contextlib import contextmanager

from host_sim.web import site


@contextmanager
def serving(folder):
    """Serve a folder on a free port of localhost. The server's `address` ends with a slash."""
    with site.server(folder, 0) as server:
        server.address = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()
