"""An address that was cut short, or given a last slash, opens the page that was meant."""

import pytest


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/puzzles", "/puzzles/connect-four"),
        ("/puzzles/", "/puzzles/connect-four"),
        ("/weights?weights=zero", "/weights/connect-four?weights=zero"),
        ("/play", "/"),
        ("/arena/runs", "/arena/connect-four"),
        ("/lab/checkers?depth=2", "/lab/checkers/tree?depth=2"),
        ("/lab/tree/", "/lab/tree"),
        ("/puzzles/checkers/?theme=ending", "/puzzles/checkers?theme=ending"),
    ],
)
def test_a_shortened_address_leads_to_its_page(server, typed, meant):
    page = server.get(typed)
    assert (page.status_code, page.url) == (200, server.url + meant)


@pytest.mark.parametrize("typed", ["/lab/chess", "/nowhere/"])
def test_one_that_means_no_page_is_not_found(server, typed):
    assert server.get(typed, allow_redirects=False).status_code == 404
