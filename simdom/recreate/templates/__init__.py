"""Pages of one kind as one template, with loops, queries and writes over the tables."""
