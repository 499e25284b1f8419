"""How long the server takes to be ready, with an empty cache and then with a full one."""

import os
import re
import subprocess
import sys
import tempfile
import time
from urllib.error import HTTPError
from urllib.request import urlopen


def seconds_to_start(folder: str) -> float:
    command = [sys.executable, "-m", "webapp", "--no-browser", "--port", "0"]
    environment = os.environ | {"PLYGLASS_CACHE_DIR": folder, "PLYGLASS_DATA_DIR": folder}
    began = time.perf_counter()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            (address,) = re.findall(r"http://\S+", server.stdout.readline())
            while not is_ready(address):
                time.sleep(0.05)
            return time.perf_counter() - began
        finally:
            server.terminate()


def is_ready(address: str) -> bool:
    try:
        urlopen(f"{address}health").close()
    except HTTPError as error:
        if error.code == 503:
            return False
        raise
    return True


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        print(f"The first start: {seconds_to_start(empty):.1f} s")
        print(f"A later one: {seconds_to_start(empty):.1f} s")
