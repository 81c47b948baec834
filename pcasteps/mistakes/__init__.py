"""The stages of a PCA in floats, done right and with each known mistake."""
