"""The stages of the working. Each makes its steps from the numbers printed before them."""
