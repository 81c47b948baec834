"""Tables of people, and who is who in them."""
