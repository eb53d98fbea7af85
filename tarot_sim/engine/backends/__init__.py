"""Where a range of deals is played: on this processor, a Dask cluster or a GPU."""
