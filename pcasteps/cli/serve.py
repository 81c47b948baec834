"""`pcasteps serve`."""

import logging
from importlib.util import find_spec
from typing import Any

from pcasteps.errors import OptionError

EXAMPLES = """example:
  pcasteps serve --port 8080"""
LOOPBACK = ("127.0.0.1", "localhost")


def add_to(commands: Any) -> None:
    parser = commands.add_parser("serve", help="solve and practise in a browser", epilog=EXAMPLES)
    add = parser.add_argument_group("where to listen").add_argument
    add("--host", help="default 127.0.0.1, which only this computer can reach")
    add("--port", type=int, help="default 8000; 0 takes any free port")
    parser.set_defaults(command=run)


def run(host: str = LOOPBACK[0], port: int = 8000) -> int:
    if not (find_spec("flask") and find_spec("waitress")):
        raise OptionError('serve needs the web extra. In the checkout, run: pip install ".[web]"')
    from waitress.server import create_server

    from pcasteps.web.app import MOST_BYTES, create_app

    logging.getLogger("waitress.queue").disabled = True  # waiting one's turn is as it should be
    try:
        if not 0 <= port < 2**16:
            raise ValueError("there is no such port")
        server: Any = create_server(
            # A page elsewhere can point its own name at this computer, so only ours is answered.
            create_app(LOOPBACK if host in LOOPBACK else None),
            host=LOOPBACK[0] if host in LOOPBACK else host,
            port=port,
            threads=1,
            max_request_body_size=5 * MOST_BYTES,
        )
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise OptionError(f"Can't listen on {host}:{port} ({cause}). Try another --port.") from None
    port = getattr(server, "effective_port", port)
    print(f"Open http://{host}:{port}/ in a browser. Ctrl-C stops the page.", flush=True)
    server.run()
    return 0
