def register() -> None:
    """Tell the earlier features about this one."""
