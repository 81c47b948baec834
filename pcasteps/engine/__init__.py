"""A problem, its true answers, and its working. Start at `quantities` and `derivation`."""
