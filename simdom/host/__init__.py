"""The Python around the kernels: their memory, their threads, and the questions that they ask."""
