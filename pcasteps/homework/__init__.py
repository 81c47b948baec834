"""Variants of an exercise, from setting them to grading a class."""
