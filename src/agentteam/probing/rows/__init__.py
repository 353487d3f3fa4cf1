"""Detection rules that are data: `probes/*.yaml`, and the rows that a repository adds."""
