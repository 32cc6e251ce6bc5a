"""The `puzzlebase` command: a thin layer over the Python API. Each command imports only what it uses."""
