"""From the responses of a class to its marks."""
