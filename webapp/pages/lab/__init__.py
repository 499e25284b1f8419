"""The lab: searches taken apart, step by step."""
