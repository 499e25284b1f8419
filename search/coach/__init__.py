"""Help for a person who plays: the verdict, reasons, hints, threats, draw offers and reviews."""
