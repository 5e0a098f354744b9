"""What a message says of its task: that it is done, cannot be done, or went wrong."""
