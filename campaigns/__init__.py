"""One Django app with a package for each feature; docs/architecture.md gives their order."""
