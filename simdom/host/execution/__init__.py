"""Running the engine: threads, the episodes' memory, and the kernels' callbacks."""
