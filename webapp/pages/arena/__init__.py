"""The Arena: matches, round robins and tuning runs."""
