"""A function for each request, grouped as the specification groups them."""
