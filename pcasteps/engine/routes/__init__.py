"""The other ways to the eigenpairs: the SVD, the Gram matrix and power iteration."""
