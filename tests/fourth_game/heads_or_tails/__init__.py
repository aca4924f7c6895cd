"""Everyone calls a coin in secret, and a right call scores. The first to two wins."""
