"""A student's typed answers or working, read into values. The text is never evaluated as code."""
