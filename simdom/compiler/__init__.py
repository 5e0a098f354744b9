"""From a built pack to the image that the engine runs."""
