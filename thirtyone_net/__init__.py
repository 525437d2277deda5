"""Thirty-One: the public Python API."""
