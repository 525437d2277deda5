"""A participant: it sends intents, audits the record and shows what it says."""
