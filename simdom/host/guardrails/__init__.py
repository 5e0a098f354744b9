"""Guardrails made ready for the engine, and the parts that kernels leave to Python."""
