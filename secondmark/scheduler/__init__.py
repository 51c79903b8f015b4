"""The ledger in Redis, which is the truth about every batch, and the broker that carries its work."""
