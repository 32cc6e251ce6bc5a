"""The searches, the writer and the build command."""
