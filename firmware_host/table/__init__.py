"""A game as the table lives it: what is asked of whom, and how much has been revealed."""
