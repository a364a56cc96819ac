"""Benchmarks without a peer, which hold perfkit's answers against what really happens."""
