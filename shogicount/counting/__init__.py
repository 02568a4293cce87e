"""Exact counts of positions."""
