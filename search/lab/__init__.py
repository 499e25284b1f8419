"""What the lab shows: recorded searches, comparisons, and trees that learners type in."""
