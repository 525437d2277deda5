"""Sockets and clocks, and nothing else."""
