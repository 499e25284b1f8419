"""A double click on a slow network."""

from tests.support.network import click_twice, held
from tests.support.server import wait_until


def requests_of_a_double_click(control, pattern):
    """The matching requests that it makes. None is answered before the second click."""
    page = control.page
    with held(page, pattern) as waiting:
        click_twice(control)
        # Playwright hands over a request only while it is being waited on.
        wait_until(lambda: page.wait_for_timeout(50) or waiting)
    return waiting
