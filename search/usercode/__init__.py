"""Users' own code: loading it, running it in a child process, and saying where it went wrong.

The child guards against mistakes. It is no sandbox: the code can do all that its user can.
"""
