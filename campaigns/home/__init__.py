"""The list of campaigns, and the home page of each: what waits for its reader."""
