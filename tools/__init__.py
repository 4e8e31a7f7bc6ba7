"""Set-up, benchmarks and training. Not shipped."""
