"""The files of `serve --code`: what they define, and the pages that only they have."""
