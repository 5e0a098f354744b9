"""The values that a message mentions, and the traits that tell which one is its answer."""
