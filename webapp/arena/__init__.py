"""Matches, tournaments and tuning runs that go on in the background."""
