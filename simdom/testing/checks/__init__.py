"""The checks that `simdom check` runs, a file for each kind."""
