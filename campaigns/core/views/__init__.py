"""The pages of the campaign itself: people, settings, requests, the journal and the ledger."""
