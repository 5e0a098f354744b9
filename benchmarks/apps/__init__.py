"""Real applications on loopback, and the measure of how well they are recreated."""
