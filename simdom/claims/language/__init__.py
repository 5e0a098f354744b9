"""Text as words, clauses and sentences, and the word lists that give them meaning."""
