"""A force's units and crews, from construction to repair and advancement."""
