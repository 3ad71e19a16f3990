"""Plays many games: in this process, in worker processes or on a Dask cluster."""
