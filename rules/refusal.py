class Refusal(Exception):
    """The rules say no. The message tells the player what is wrong and what would do."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
