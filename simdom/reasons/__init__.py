"""Why the expert acts as it does, told from its goal and its pages alone."""
