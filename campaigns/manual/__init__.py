"""The players' manual, served from docs/play, and each page's link to its section."""
