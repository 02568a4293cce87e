"""Variants, pieces, positions, SFEN and moves."""
