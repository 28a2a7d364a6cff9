"""The API: what every call shares, the adapter that serves a command, and the calls of `core` itself."""
