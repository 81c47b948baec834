"""The search for data that is pleasant to work by hand."""
