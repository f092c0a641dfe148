"""Characters who are already in play. The readers know no game: they match a sheet's words to the pack's."""
