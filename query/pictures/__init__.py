"""Solutions and statistics as pictures, for a terminal or a browser."""
