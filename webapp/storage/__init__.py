"""What users keep, in SQLite. Every call here may block, so the server makes it off the loop."""
