"""A good request for every route that takes a body, and a good message for every socket event.

Each module here adds its own `BODIES` and `MESSAGES`.
"""

import pkgutil
from importlib import import_module

BODIES, MESSAGES = {}, {}
for _found in pkgutil.iter_modules(__path__, f"{__name__}."):
    BODIES |= getattr(import_module(_found.name), "BODIES", {})
    MESSAGES |= getattr(import_module(_found.name), "MESSAGES", {})


def send(visitor, method, path, body=None, **options):
    if isinstance(body, bytes):
        return visitor.upload(path, body, **options)
    return visitor.request(method, path, json=body, **options)
