"""The commands beside the everyday checks: for slow suites, fixes, snapshots and the like."""
