"""Who gets the cores and the interpreter, so that no visitor holds up another."""
