#!/usr/bin/env python
"""The `warchest` command, for a checkout."""

from warchest.cli import main

if __name__ == "__main__":
    main()
