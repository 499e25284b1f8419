"""Reading a user's text, and writing files that are never left half done."""
