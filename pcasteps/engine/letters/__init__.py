"""A PCA in letters: sympy does the algebra, and each order of the eigenvalues is a case."""
