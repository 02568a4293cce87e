"""The throwing game: distances, corner counts, series and odds."""
