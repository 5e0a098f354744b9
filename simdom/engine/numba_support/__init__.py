"""Compiling kernels with Numba, and the memory types that they take."""
