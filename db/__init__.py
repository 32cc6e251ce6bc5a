"""What the file means: each puzzle's rules and keys, the schema, the codecs and checked read-only access."""
