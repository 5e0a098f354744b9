"""The policy that benchmarks/transfer.py trains, its trainer, and its tests."""
