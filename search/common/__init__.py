"""Small tools for text, numbers, files and waiting."""
