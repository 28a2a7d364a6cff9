"""A GM's announcements, and the news that goes to Discord."""
