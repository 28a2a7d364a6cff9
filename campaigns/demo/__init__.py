"""A demo campaign, played through the real actions from a fixed seed."""
