"""Playing a run's episodes, on threads or on a Ray cluster."""
