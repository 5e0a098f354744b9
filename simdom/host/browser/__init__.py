"""The browser's behaviour that kernels leave to Python."""
