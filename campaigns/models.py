"""Django looks for an app's models here; each feature keeps its own."""
