"""Games in play: their state and rules, the room of each, its searches, and the socket's events."""
