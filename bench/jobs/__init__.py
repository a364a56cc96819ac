"""One module per area. Each lists its side-by-side jobs in JOBS."""
