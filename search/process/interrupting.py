"""Stops Python code that runs on another thread."""

import ctypes
import threading


class TimeIsUp(BaseException):
    """Like Ctrl-C, it passes through `except Exception`."""


def interrupt(thread: threading.Thread) -> None:
    """Raise `TimeIsUp` there. A thread that sleeps, or is in machine code, feels it afterwards."""
    number = ctypes.c_ulong(thread.ident or 0)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(number, ctypes.py_object(TimeIsUp))
