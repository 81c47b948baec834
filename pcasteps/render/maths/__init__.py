"""Maths is printed once, as LaTeX. MathML, Typst and plain text are made from that."""
