"""What needs every feature: the home page, the demo and the audit."""
