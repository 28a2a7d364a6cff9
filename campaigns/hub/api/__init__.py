"""The API's twins of the pages: their forms, and what they show."""
