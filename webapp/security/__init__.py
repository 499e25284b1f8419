"""Who may connect, whose data they see, and how much they may use."""
